quince_reader_folder()
quince_reader_uses(libarchive libplist-2.0 libutf8proc)
