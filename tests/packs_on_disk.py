def save(shelf, files):
    """Writes what `pack_store` gave, for a shelf that is in no library."""
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is not None:
            path.write_bytes(content)
        else:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    shelf.reread()
