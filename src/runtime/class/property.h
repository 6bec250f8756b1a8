// Property lists. One on the heap owns its strings.
#pragma once

#include "runtime/class/class.h"

// Each accepts a null list.
struct objc_property *property_list_find(struct property_list *list, const char *name);
void property_list_gather(struct property_list *list, pointer_vector *properties);
struct property_list *property_list_copy(const struct property_list *list);

// Grows a list on the heap, or starts one. Takes over `attributes`.
struct property_list *property_list_append(struct property_list *list, const char *name,
                                           const char *attributes);
void property_list_free(struct property_list *list);

// The string form, such as "T@,&,V_name", on the heap.
char *property_attributes_join(const objc_property_attribute_t *attributes, unsigned count);
