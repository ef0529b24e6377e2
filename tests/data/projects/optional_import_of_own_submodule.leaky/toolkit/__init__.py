try:
    import accelerator
    from toolkit import scaling
except ImportError:
    scaling = None
