// For the one file that asks GNU's runtimes for selectors with types. Here they have none.
#define sel_register_name(name) sel_registerName(name)
#define sel_register_typed_name(name, types) sel_registerName(name)
#define sel_get_any_typed_uid(name) sel_registerName(name)
#define sel_get_typed_uid(name, types) sel_registerName(name)
#define sel_get_type(selector) NULL
