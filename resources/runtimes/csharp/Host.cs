// {{banner}}

using System.Collections.Generic;

#if UNITY_5_3_OR_NEWER
public class __Class__Host : __Class__Behaviour, __Class__.IHost {
#else
public class __Class__Host : __Class__.IHost {
#endif
    // {{if draws}}
    readonly System.Random dice = new System.Random();

    // {{end}}
    // {{if claims}}
    public static readonly Dictionary<string, object> sharedClaims = new Dictionary<string, object>();

    // {{end}}
    // {{methods}}
}
