/* classfile/parser.h: what the parser shares with the format checks (JVMS 4.8). Private to this folder.
 * parser.c finds the file's structure and keeps every read inside its bytes. The check_ files then test what the
 * structure means, unless the file is trusted. A function that returns false has filled in the error. */
#pragma once

#include "classfile/constants.h"

typedef struct {
    Arena *arena;
    ClassFile *file;
    Reader reader;
    ClassFileOptions options;
    ClassFileError *error;
    uint8_t *passed_rules; /* For each Utf8 entry, a bit per TextRule, so that no text is tested twice. */
} Parser;

/* What a Utf8 entry is used as. */
typedef enum { RULE_CLASS_NAME, RULE_FIELD_NAME, RULE_METHOD_NAME, RULE_FIELD_TYPE, RULE_METHOD_TYPE } TextRule;

/* Reports a ClassFormatError, and adds the class's name to the message. */
bool parser_fail(Parser *parser, const char *format, ...) __attribute__((format(printf, 2, 3), cold));

/* Is the entry of that kind? `use` says in the message what refers to it. */
bool parser_expect(Parser *parser, unsigned index, ConstantTag tag, const char *use);

/* check_constants.c */
bool check_text(Parser *parser, unsigned index, TextRule rule);
bool check_method_signature(Parser *parser, unsigned name_index, unsigned descriptor_index);
bool check_constants(Parser *parser);
bool check_bootstrap_methods(Parser *parser);

/* check_members.c */
bool check_class_access(Parser *parser, unsigned access);
bool check_members(Parser *parser);

/* check_attributes.c */
bool check_field_attributes(Parser *parser, const FieldInfo *field);
bool check_method_attributes(Parser *parser, const MethodInfo *method);
bool check_class_attributes(Parser *parser);
