// Stand-ins for the types of Unity's that exports use. The members that are used have the signatures of Unity's.
// Engine.cs does what Unity's own loop would.

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine {
    public class Object {
        internal bool isDestroyed;
        string ownName = "";

        public string name {
            get { return Named.ownName; }
            set { Named.ownName = value; }
        }

        internal virtual Object Named { get { return this; } }

        public static void Destroy(Object obj) { Engine.doomed.Add((GameObject)obj); }
        public static void DontDestroyOnLoad(Object target) { ((GameObject)target).isKept = true; }

        public static T FindAnyObjectByType<T>() where T : Object {
            return Engine.objects.Where(one => one.activeInHierarchy).SelectMany(one => one.components).OfType<T>().FirstOrDefault();
        }

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object {
            return Engine.Copy(((Component)(Object)original).gameObject, position, rotation, parent).GetComponent<T>();
        }

        // What has been destroyed equals null.
        public static bool operator ==(Object x, Object y) { return ReferenceEquals(Living(x), Living(y)); }
        public static bool operator !=(Object x, Object y) { return !(x == y); }
        public override bool Equals(object other) { return ReferenceEquals(this, other); }
        public override int GetHashCode() { return base.GetHashCode(); }

        static object Living(Object one) { return ReferenceEquals(one, null) || one.isDestroyed ? null : one; }

        internal T Checked<T>(T value) {
            if (isDestroyed) throw new InvalidOperationException("the " + GetType().Name + " has been destroyed");
            return value;
        }
    }

    public sealed class GameObject : Object {
        internal readonly List<Component> components = new List<Component>();
        internal bool isActive = true, isPrefab, isKept;

        public GameObject(string name) {
            this.name = name;
            Engine.objects.Add(this);
            AddComponent<Transform>();
        }

        public Transform transform { get { return GetComponent<Transform>(); } }

        public bool activeInHierarchy {
            get { return isActive && !isPrefab && (transform.parent == null || transform.parent.gameObject.activeInHierarchy); }
        }

        public T GetComponent<T>() { return Checked(components).OfType<T>().FirstOrDefault(); }
        public T AddComponent<T>() where T : Component { return (T)Engine.Add(this, typeof(T)); }

        public void SetActive(bool value) {
            isActive = value;
            Engine.Settle(this);
        }
    }

    public class Component : Object {
        internal GameObject owner;

        public GameObject gameObject { get { return Checked(owner); } }
        public Transform transform { get { return gameObject.transform; } }
        internal override Object Named { get { return gameObject; } }

        public T GetComponent<T>() { return gameObject.GetComponent<T>(); }

        public T GetComponentInParent<T>() {
            T found = GetComponent<T>();
            return found != null || transform.parent == null ? found : transform.parent.GetComponentInParent<T>();
        }
    }

    // Children do not move with their parent.
    public class Transform : Component {
        Vector3 at;

        public Vector3 position {
            get { return Checked(at); }
            set { at = Checked(value); }
        }

        public Quaternion rotation { get; set; }
        public Transform parent { get; set; }
        public Vector3 forward { get { return new Vector3((float)Math.Sin(rotation.yaw), 0, (float)Math.Cos(rotation.yaw)); } }
        public Vector3 right { get { return new Vector3(forward.z, 0, -forward.x); } }
        public int childCount { get { return Children.Count(); } }

        public Transform GetChild(int index) { return Children.ElementAt(index); }

        internal IEnumerable<Transform> Children {
            get { return Engine.objects.Select(one => one.transform).Where(one => ReferenceEquals(one.parent, this)); }
        }
    }

    public class Behaviour : Component {
        internal bool isEnabled = true, isAwake, isRunning, hasStarted;

        public bool enabled {
            get { return Checked(isEnabled); }
            set {
                isEnabled = value;
                Engine.Settle(owner);
            }
        }

        public bool isActiveAndEnabled { get { return Checked(isRunning); } }
    }

    public class MonoBehaviour : Behaviour {}
    public class Collider2D : Behaviour {}

    public interface ISerializationCallbackReceiver {
        void OnBeforeSerialize();
        void OnAfterDeserialize();
    }

    public struct Vector2 {
        public float x, y;

        public static implicit operator Vector2(Vector3 v) { return new Vector2 { x = v.x, y = v.y }; }
    }

    public struct Vector3 {
        public float x, y, z;

        public Vector3(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static float Distance(Vector3 a, Vector3 b) {
            return (float)Math.Sqrt(Math.Pow(a.x - b.x, 2) + Math.Pow(a.y - b.y, 2) + Math.Pow(a.z - b.z, 2));
        }

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) {
            float distance = Distance(current, target), share = maxDistanceDelta / distance;
            if (distance <= maxDistanceDelta) return target;
            return new Vector3(current.x + (target.x - current.x) * share, current.y + (target.y - current.y) * share,
                               current.z + (target.z - current.z) * share);
        }
    }

    // Only turns about the vertical.
    public struct Quaternion {
        internal double yaw;

        public static Quaternion LookRotation(Vector3 forward) { return new Quaternion { yaw = Math.Atan2(forward.x, forward.z) }; }
    }

    public struct LayerMask {
        public int value { get; set; }
    }

    public class Time {
        public static float deltaTime { get { return Engine.frameSeconds; } }
    }

    public class Debug {
        public static void LogWarning(object message, Object context) { Engine.warnings.Add(message.ToString()); }
    }

    public sealed class Gizmos {
        public static void DrawLine(Vector3 from, Vector3 to) {}
        public static void DrawWireSphere(Vector3 center, float radius) {}
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public class Physics {
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask, QueryTriggerInteraction queryTriggerInteraction) {
            return Engine.Meets(Engine.isWall, start, end);
        }

        public static bool CheckSphere(Vector3 position, float radius, int layerMask, QueryTriggerInteraction queryTriggerInteraction) {
            return Engine.isWall(position);
        }
    }

    public struct RaycastHit2D {
        public Collider2D collider { get; internal set; }
    }

    public class Physics2D {
        public static RaycastHit2D Linecast(Vector2 start, Vector2 end, int layerMask) {
            bool isHit = Engine.Meets(Engine.isWall2D, new Vector3(start.x, start.y, 0), new Vector3(end.x, end.y, 0));
            return new RaycastHit2D { collider = isHit ? new Collider2D() : null };
        }

        public static Collider2D OverlapPoint(Vector2 point, int layerMask) { return Linecast(point, point, layerMask).collider; }
    }

    [AttributeUsage(AttributeTargets.Field)] public sealed class SerializeField : Attribute {}
    public sealed class HideInInspector : Attribute {}
    [AttributeUsage(AttributeTargets.Class, Inherited = false)] public sealed class DisallowMultipleComponent : Attribute {}

    public sealed class AddComponentMenu : Attribute {
        public AddComponentMenu(string menuName) {}
    }

    public class TooltipAttribute : Attribute {
        public readonly string tooltip;

        public TooltipAttribute(string tooltip) { this.tooltip = tooltip; }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class DefaultExecutionOrder : Attribute {
        public DefaultExecutionOrder(int order) { this.order = order; }

        public int order { get; private set; }
    }
}

namespace UnityEngine.Events {
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    public class UnityEvent {
        UnityAction calls = delegate {};

        public void AddListener(UnityAction call) { calls += call; }
        public void Invoke() { calls(); }
    }

    public class UnityEvent<T0> {
        UnityAction<T0> calls = delegate {};

        public void AddListener(UnityAction<T0> call) { calls += call; }
        public void Invoke(T0 arg0) { calls(arg0); }
    }

    public class UnityEvent<T0, T1> {
        UnityAction<T0, T1> calls = delegate {};

        public void AddListener(UnityAction<T0, T1> call) { calls += call; }
        public void Invoke(T0 arg0, T1 arg1) { calls(arg0, arg1); }
    }
}

// The NavMesh is level, and every path is a straight line, which ends before a wall.
namespace UnityEngine.AI {
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

    public struct NavMeshHit {
        public Vector3 position { get; set; }
    }

    public sealed class NavMeshPath {
        public Vector3[] corners { get; internal set; }
        public NavMeshPathStatus status { get; internal set; }
    }

    public static class NavMesh {
        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, int areaMask) {
            hit = new NavMeshHit { position = new Vector3(sourcePosition.x, Engine.meshHeight, sourcePosition.z) };
            return !Engine.isWall(hit.position) && Vector3.Distance(sourcePosition, hit.position) <= maxDistance;
        }

        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out NavMeshHit hit, int areaMask) {
            hit = new NavMeshHit();
            return Engine.Meets(Engine.isWall, sourcePosition, targetPosition);
        }
    }

    public sealed class NavMeshAgent : Behaviour {
        Vector3? end;

        public float speed { get; set; }
        public float stoppingDistance { get; set; }
        public int areaMask { get; set; }
        public bool pathPending { get; private set; }
        public bool isOnNavMesh { get { return isActiveAndEnabled; } }

        public float remainingDistance {
            get { return Placed(end.HasValue && !pathPending ? Vector3.Distance(transform.position, end.Value) : 0); }
        }

        public bool SetDestination(Vector3 target) {
            Vector3 reached = transform.position;
            for (int step = 0; step < 1000 && !Engine.isWall(Vector3.MoveTowards(reached, target, 0.1f)); ++step) {
                reached = Vector3.MoveTowards(reached, target, 0.1f);
            }
            end = reached;
            return pathPending = Placed(true);
        }

        public void ResetPath() { end = Placed<Vector3?>(null); }

        public bool Warp(Vector3 newPosition) {
            transform.position = newPosition;
            return true;
        }

        public bool CalculatePath(Vector3 targetPosition, NavMeshPath path) {
            path.corners = new[] { transform.position, targetPosition };
            bool isCut = Engine.Meets(Engine.isWall, transform.position, targetPosition);
            path.status = isCut ? NavMeshPathStatus.PathPartial : NavMeshPathStatus.PathComplete;
            return Placed(true);
        }

        T Placed<T>(T value) {
            if (!isOnNavMesh) throw new InvalidOperationException("the agent is not on a NavMesh");
            return value;
        }

        internal void OnDisable() { end = null; }

        internal void Update() {
            pathPending = false;
            if (remainingDistance > stoppingDistance) {
                transform.position = Vector3.MoveTowards(transform.position, end.Value, speed * Time.deltaTime);
            }
        }
    }
}
