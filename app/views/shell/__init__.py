"""The window, its menus and sidebar, and which page shows what."""
