#include "vm/options.h"

VmOptions vm_options = {.verify = true};
