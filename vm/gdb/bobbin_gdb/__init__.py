"""Java-aware commands for gdb. They read the VM's memory and call nothing in it, so they also work on a core file.

What the memory means:  memory, classfile, bytecode, objects, frames, threads, locks, fibers, expressions, source
What the user types:    command, stack_commands, thread_commands, breakpoints, stepping, printers, session
"""
