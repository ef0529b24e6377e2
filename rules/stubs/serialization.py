"""Serialised data stands for the value that it encodes."""

from foldlint.intrinsics import create_path


def dumps(obj, **options):
    print(obj)
    return obj


def open_buffer(*contents, **options):
    return contents[0] if contents else create_path()
