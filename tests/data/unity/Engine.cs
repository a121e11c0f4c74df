using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace StandIn {
    /// <summary>Sends scripts their messages in the order of Unity's manual, and copies what Unity would serialize.</summary>
    public static class Engine {
        public const float frameSeconds = 1f / 64;
        public static readonly List<GameObject> objects = new List<GameObject>();
        public static readonly List<string> warnings = new List<string>();
        public static Func<Vector3, bool> isWall = point => false, isWall2D = point => false;
        public static float meshHeight;
        /// <summary>Unity promises no order among scripts of one rank.</summary>
        public static bool isReversed;

        internal static readonly List<GameObject> doomed = new List<GameObject>();
        const BindingFlags declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        static bool isBuilding;

        /// <summary>Ends the scene. No script of the next wakes until `build` has made all of it.</summary>
        public static void LoadScene(Action build) {
            doomed.AddRange(objects.Where(one => !one.isKept));
            DestroyDoomed();
            isBuilding = true;
            build();
            isBuilding = false;
            Settle(null);
        }

        public static T AsPrefab<T>(T component) where T : Component {
            component.gameObject.isPrefab = true;
            return component;
        }

        public static void Play(double seconds) {
            for (int frame = 0; frame < seconds / frameSeconds; ++frame) {
                foreach (Behaviour script in Scripts()) {
                    if (script.isRunning && !script.hasStarted) {
                        script.hasStarted = true;
                        Send(script, "Start");
                    }
                }
                foreach (Behaviour script in Scripts()) {
                    if (script.isRunning && script.hasStarted) Send(script, "Update");
                }
                DestroyDoomed();
            }
        }

        /// <summary>A new object with only what Unity's serializer keeps, as from JsonUtility.</summary>
        public static T Serialized<T>(T value) { return (T)Serialized(value, typeof(T)); }

        public static IEnumerable<FieldInfo> SerializedFields(Type type) {
            return Bases(type).SelectMany(one => one.GetFields(declared)).Where(
                field => (field.IsPublic || field.IsDefined(typeof(SerializeField), false)) && !field.IsInitOnly &&
                         !field.IsDefined(typeof(NonSerializedAttribute), false) && IsSerializable(field.FieldType));
        }

        internal static bool Meets(Func<Vector3, bool> isSolid, Vector3 from, Vector3 to) {
            return Enumerable.Range(0, 101).Any(step => isSolid(Vector3.MoveTowards(from, to, Vector3.Distance(from, to) * step / 100)));
        }

        internal static Component Add(GameObject owner, Type type) {
            var component = (Component)Activator.CreateInstance(type);
            component.owner = owner;
            owner.components.Add(component);
            Settle(owner);
            return component;
        }

        internal static GameObject Copy(GameObject original, Vector3 position, Quaternion rotation, Transform parent) {
            isBuilding = true;
            var copy = new GameObject(original.name + "(Clone)");
            copy.transform.position = position;
            copy.transform.rotation = rotation;
            copy.transform.parent = parent;
            foreach (Component component in original.components.Skip(1)) CopyFields(component, Add(copy, component.GetType()));
            isBuilding = false;
            Settle(copy);
            return copy;
        }

        /// <summary>Sends Awake, OnEnable and OnDisable where they are due, to an object and those below it.</summary>
        internal static void Settle(GameObject root) {
            if (isBuilding) return;
            foreach (Behaviour script in Scripts().Where(one => root == null || IsBelow(one.owner, root))) {
                if (!script.isAwake && script.owner.activeInHierarchy) {
                    script.isAwake = true;
                    Send(script, "Awake");
                }
                if (script.isRunning != (script.isEnabled && script.owner.activeInHierarchy)) {
                    script.isRunning = !script.isRunning;
                    Send(script, script.isRunning ? "OnEnable" : "OnDisable");
                }
            }
        }

        static bool IsBelow(GameObject one, GameObject root) {
            return one == root || (one.transform.parent != null && IsBelow(one.transform.parent.gameObject, root));
        }

        static List<Behaviour> Scripts() {
            IEnumerable<Behaviour> all = objects.SelectMany(one => one.components).OfType<Behaviour>();
            return (isReversed ? all.Reverse() : all).OrderBy(one => RankOf(one.GetType())).ToList();
        }

        static int RankOf(Type type) {
            var rank = (DefaultExecutionOrder)Attribute.GetCustomAttribute(type, typeof(DefaultExecutionOrder), true);
            return rank == null ? 0 : rank.order;
        }

        static IEnumerable<Type> Bases(Type type) {
            for (; type != null; type = type.BaseType) yield return type;
        }

        static void Send(Behaviour script, string message) {
            MethodInfo method = Bases(script.GetType()).Select(one => one.GetMethod(message, declared)).FirstOrDefault(one => one != null);
            if (method != null) method.Invoke(script, null);
        }

        static void DestroyDoomed() {
            List<GameObject> all = objects.Where(one => doomed.Any(root => IsBelow(one, root))).ToList();
            doomed.Clear();
            if (isReversed) all.Reverse();
            foreach (GameObject one in all) {
                foreach (Behaviour script in one.components.OfType<Behaviour>().Where(script => script.isAwake)) {
                    if (script.isRunning) {
                        script.isRunning = false;
                        Send(script, "OnDisable");
                    }
                    Send(script, "OnDestroy");
                }
                objects.Remove(one);
                one.isDestroyed = true;
                one.components.ForEach(component => component.isDestroyed = true);
            }
        }

        static bool IsList(Type type) { return type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>); }

        static bool IsPlain(Type type) {
            return type.IsPrimitive || type.IsEnum || type == typeof(string) || type == typeof(Vector3) ||
                   type == typeof(LayerMask) || typeof(UnityEngine.Object).IsAssignableFrom(type);
        }

        static bool IsSerializable(Type type) {
            if (IsList(type)) return IsSerializable(type.GetGenericArguments()[0]);
            return IsPlain(type) || (!type.IsGenericType && type.IsDefined(typeof(SerializableAttribute), false));
        }

        static object Serialized(object value, Type type) {
            if (IsPlain(type)) return value;
            object copy = Activator.CreateInstance(type, true);
            if (IsList(type)) {
                foreach (object element in (IList)value) ((IList)copy).Add(Serialized(element, type.GetGenericArguments()[0]));
            } else if (value != null) {
                CopyFields(value, copy);
            }
            return copy;
        }

        static void CopyFields(object from, object to) {
            foreach (FieldInfo field in SerializedFields(from.GetType())) {
                field.SetValue(to, Serialized(field.GetValue(from), field.FieldType));
            }
            var receiver = to as ISerializationCallbackReceiver;
            if (receiver != null) receiver.OnAfterDeserialize();
        }
    }
}
