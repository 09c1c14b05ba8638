"""One module a file format. Each turns bytes into blocks, and leaves the cleaning to others."""
