quince_reader_folder()
file(GLOB decoders CONFIGURE_DEPENDS processor/*.c)
target_sources(quince_reader PRIVATE ${decoders})
quince_reader_uses(capstone)
