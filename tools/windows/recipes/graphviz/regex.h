/* MinGW has none. Graphviz wants it only for the size of an SVG image in a node, and Sandtable's nodes have no images.
 */
typedef int regex_t;
typedef struct {
    int rm_so, rm_eo;
} regmatch_t;
#define regcomp(...) 1
#define regexec(...) 1
