"""Reading the files of other tools."""
