// Makes no_superopt hold for a function's code, and not only for its declaration.
//
// Passes would reach the code once it was inlined, so such a function is not. One that must be
// inlined hands the attribute on to its callers.
#pragma once

namespace superopt {

void register_opt_out(const char *plugin_name);

} // namespace superopt
