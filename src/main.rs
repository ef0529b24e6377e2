// A fifth less time on large inputs than the system's allocator, for a little more memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    foldlint::internal::cli::main()
}
