// {{banner}}

#pragma once

#include "__File__.h"

#include <cstdlib>

// {{hideMacros}}
class __Class__Host : public __Class__::Host {
public:
    // {{methods}}
};
// {{showMacros}}
