#include "vm/library.h"

Library library;
