#include "vm/observe/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool output_open(Output *output, const char *role, const char *path) {
    *output = (Output){.role = role, .path = "stderr", .descriptor = STDERR_FILENO};
    if (path != NULL) {
        output->path = path;
        output->descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    }
    return output->descriptor >= 0;
}

void output_write(Output *output, const Buffer *text) {
    for (size_t done = 0; done < text->length && !output->failed;) {
        ssize_t count = write(output->descriptor, text->data + done, text->length - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            output->failed = true;
            dprintf(STDERR_FILENO, "bobbin: cannot write the %s to %s: %s. The program goes on without it.\n",
                    output->role, output->path, strerror(errno));
        }
    }
}
