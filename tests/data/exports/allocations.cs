// Runs every exported machine in the program against made-up answers, and names those whose thinks allocate.
// The arguments are the events to send.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

public static class Dice {
    public static Random source = new Random(1);

    public static readonly Dictionary<string, object> claims = new Dictionary<string, object>();

    public static double Fraction() => source.NextDouble();
}

// Made beforehand, so that answering allocates nothing.
public static class Answers<T> {
    static readonly T[] all = Enumerable.Range(0, 8).Select(number => (T)Make(typeof(T), number)).ToArray();

    public static T Any() => all[Dice.source.Next(all.Length)];

    static object Make(Type type, int number) {
        if (type == typeof(bool)) return number % 2 == 0;
        if (type == typeof(double)) return new[] { 0, 0, 1, 2, 3, 20, 50, 100.0 }[number];
        if (type == typeof(string)) return number % 2 == 0 ? "east" : "";
        if (type.IsEnum) return Enum.GetValues(type).GetValue(number % Enum.GetValues(type).Length);
        if (type.Name == "Position") return Activator.CreateInstance(type, (double)number, 1.0);
        if (type == typeof(IDictionary<string, object>)) return Dice.claims;
        if (!type.IsGenericType) return Activator.CreateInstance(type, (long)number % 3);
        Type unit = type.GetGenericArguments()[0];
        Array group = Array.CreateInstance(unit, number % 3);
        for (int index = 0; index < group.Length; index++) group.SetValue(Make(unit, index + 1), index);
        return group;
    }
}

static class Program {
    static readonly ModuleBuilder hosts =
        AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("hosts"), AssemblyBuilderAccess.Run).DefineDynamicModule("hosts");

    static object HostFor(Type machine) {
        Type face = machine.GetNestedType("IHost");
        TypeBuilder host = hosts.DefineType(machine.Name + "AnyHost", TypeAttributes.Public, typeof(object), new[] { face });
        foreach (MethodInfo method in face.GetMethods()) {
            ILGenerator code = host.DefineMethod(method.Name, MethodAttributes.Public | MethodAttributes.Virtual,
                method.ReturnType, method.GetParameters().Select(p => p.ParameterType).ToArray()).GetILGenerator();
            if (method.Name.Equals("random", StringComparison.OrdinalIgnoreCase))
                code.Emit(OpCodes.Call, typeof(Dice).GetMethod("Fraction"));
            else if (method.ReturnType != typeof(void))
                code.Emit(OpCodes.Call, typeof(Answers<>).MakeGenericType(method.ReturnType).GetMethod("Any"));
            code.Emit(OpCodes.Ret);
        }
        return Activator.CreateInstance(host.CreateType());
    }

    // Of `call`, which takes the seconds, over several runs from the start.
    static long BytesAllocated(Type machine, object host, string call, string[] events) {
        Dice.source = new Random(1);
        long bytes = 0;
        for (int run = 0; run < 20; run++) {
            object agent = Activator.CreateInstance(machine, BindingFlags.OptionalParamBinding, null, new[] { host }, null);
            var think = (Action<double>)Delegate.CreateDelegate(typeof(Action<double>), agent, call);
            var send = (Action<string>)Delegate.CreateDelegate(typeof(Action<string>), agent, "Send");
            for (int step = 0; step < 100; step++) {
                foreach (string name in events)
                    if (Dice.Fraction() < 0.1) send(name);
                long before = GC.GetAllocatedBytesForCurrentThread();
                think(0.25);
                bytes += GC.GetAllocatedBytesForCurrentThread() - before;
            }
            machine.GetMethod("Retire")?.Invoke(agent, null);
        }
        return bytes;
    }

    static void Main(string[] events) {
        Type[] machines = typeof(Program).Assembly.GetTypes().Where(type => type.GetNestedType("IHost") != null).ToArray();
        foreach (Type machine in machines) {
            object host = HostFor(machine);
            foreach (string call in new[] { "Think", "Update" }) {
                BytesAllocated(machine, host, call, events); // What is made once for all agents does not count.
                if (BytesAllocated(machine, host, call, events) > 0) Console.WriteLine($"{machine.Name}.{call} allocates");
            }
        }
        Console.WriteLine($"{machines.Length} ran");
    }
}

// Shows that an allocation is noticed.
public sealed class Wasteful {
    public interface IHost {}

    public object kept;

    public Wasteful(IHost host) {}
    public void Send(string name) {}
    public void Think(double dt) => kept = dt;
    public void Update(double dt) {}
}
