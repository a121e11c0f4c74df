#include "gvc.h"

extern gvplugin_library_t gvplugin_dot_layout_LTX_library;

/* Graphviz's own looks for plugins on the disk. */
GVC_t* gvContext(void) {
    static const lt_symlist_t plugins[] = {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library},
                                           {0, 0}};
    return gvContextPlugins(plugins, 0);
}
