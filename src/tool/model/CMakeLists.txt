quince_reader_folder()
