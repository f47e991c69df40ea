#include "vm/observe/probes.h"

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "classfile/disassembler.h"
#include "vm/classes/class.h"
#include "vm/interpreter/opcodes.h"
#include "vm/interpreter/rewrite.h"
#include "vm/observe/filter.h"
#include "vm/observe/trace.h"
#include "vm/observe/values.h"
#include "vm/options.h"

enum { VALUES_COLUMN = 24 };

/* The instruction that this thread ran last. It tells a call from a loop back to a method's first instruction, and a
 * new bytecode from an instruction that runs again after a slow path. */
static __thread struct {
    const Slot *frame;
    const Code *code;
    const Instruction *ip;
} previous;

void probes_forget(void) { previous.frame = NULL; }

static void emit_text(EventKind kind, Buffer *text) {
    event_emit(kind, (Event){.text = buffer_text(text)});
    buffer_free(text);
}

static void emit_call(const Method *method, const Slot *arguments) {
    Buffer text = {0};
    if (method_is_static(method))
        buffer_append_text(&text, class_java_name(method->class));
    else
        values_print_object(&text, arguments++->ref);
    buffer_printf(&text, ".%s(", method->name);
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        buffer_append_text(&text, type == method->descriptor + 1 ? "" : ", ");
        values_print(&text, *type, *arguments++);
    }
    buffer_append_char(&text, ')');
    emit_text(EVENT_CALL, &text);
}

static void emit_return(const Code *code, const Instruction *ip, const Slot *frame) {
    Buffer text = {0};
    buffer_append_text(&text, code->method->name);
    if (code->method->result_kind != 'V') {
        buffer_append_text(&text, " = ");
        bool is_constant = instruction_handler(ip) == return_forms[FORM_CONSTANT];
        values_print(&text, code->method->result_kind, is_constant ? ip->operand.constant : frame[ip->left]);
    }
    emit_text(EVENT_RETURN, &text);
}

/* The values that a bytecode loads or pops, where bytecode_table knows their kinds. Plain code names them in order. */
static void print_operands(Buffer *text, const Code *code, const Instruction *ip, const Slot *frame) {
    static const Traits USES[] = {USES_LEFT, USES_RIGHT, USES_THIRD};
    const uint16_t slots[] = {ip->left, ip->right, ip->third};
    const Origin *origin = code_origin(code, ip);
    const BytecodeInfo *bytecode = &bytecode_table[code->method->info->code[origin->bytecode_offset]];
    if (!vm_options.plain || bytecode->pops == NULL || instruction_handler(ip) == op_monitorexit)
        return;
    const char *kinds = *bytecode->pops != '\0' ? bytecode->pops : bytecode->pushes;
    for (size_t i = 0; i < sizeof USES / sizeof *USES && kinds[i] != '\0' && (origin->traits & USES[i]); i++) {
        if (i == 0)
            buffer_printf(text, "%*s", text->length < VALUES_COLUMN ? (int)(VALUES_COLUMN - text->length) : 1, "");
        else
            buffer_append_text(text, ", ");
        values_print(text, kinds[i], frame[slots[i]]);
    }
}

static void emit_bytecode(const Code *code, const Instruction *ip, const Slot *frame) {
    unsigned offset = code_origin(code, ip)->bytecode_offset;
    Buffer text = {0};
    buffer_printf(&text, "%4u: ", offset);
    disassemble_bytecode(&text, code->method->class->file, code->method->info, offset);
    print_operands(&text, code, ip, frame);
    emit_text(EVENT_BYTECODE, &text);
}

static void probe(Thread *self) {
    const Slot *frame = self->frame;
    const Instruction *ip = self->ip;
    const Code *code = frame[HEADER_CODE].code;
    const Origin *origin = code_origin(code, ip);
    Handler handler = instruction_handler(ip);
    if (handler == op_native && code->method->native == NULL) /* It runs again once it is bound. */
        return;
    const Origin *before = previous.frame == frame && previous.code == code ? code_origin(code, previous.ip) : NULL;
    bool jumped = before != NULL && (before->traits & (USES_TARGET | USES_TABLE));
    bool same_bytecode =
        before != NULL && !jumped && !(before->traits & AT_ENTRY) && before->bytecode_offset == origin->bytecode_offset;
    previous.frame = (origin->traits & RETURNS) ? NULL : frame;
    previous.code = code;
    previous.ip = ip;

    if (trace_shows(CATEGORY_CALL) && ip == code->instructions && !jumped && before != origin)
        emit_call(code->method, frame);
    if (trace_shows(CATEGORY_BYTECODE) && !(origin->traits & AT_ENTRY) && !same_bytecode)
        emit_bytecode(code, ip, frame);
    if (trace_shows(CATEGORY_MONITOR) && (handler == op_monitorenter || handler == op_monitorexit))
        event_emit(handler == op_monitorenter ? EVENT_MONITOR_ENTER : EVENT_MONITOR_EXIT,
                   (Event){.subject = frame[ip->left].ref});
    if (trace_shows(CATEGORY_CALL) && (origin->traits & RETURNS))
        emit_return(code, ip, frame);
}

static bool wants_probe(const Code *code, const Instruction *ip) {
    Handler handler = instruction_handler(ip);
    bool is_lock = handler == op_monitorenter || handler == op_monitorexit;
    return (is_lock || trace_shows(CATEGORY_BYTECODE) || trace_shows(CATEGORY_CALL)) &&
           filter_selects(observe_options.trace_filter, code->method);
}

void probes_install(void) {
    if (trace_shows(CATEGORY_BYTECODE) || trace_shows(CATEGORY_CALL) || trace_shows(CATEGORY_MONITOR))
        hook_install(HOOK_TRACE, (HookClient){wants_probe, probe});
}
