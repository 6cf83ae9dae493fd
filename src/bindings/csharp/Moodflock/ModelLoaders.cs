using System;
using System.Runtime.InteropServices;

namespace Moodflock;

/// <summary>Connects the scene library to the learning library, if that can be loaded.</summary>
internal static unsafe class ModelLoaders
{
    // These fields keep the delegates alive while C holds their addresses.
    private static readonly Loader PredictorLoader = LoadPredictor;
    private static readonly Loader ClassifierLoader = LoadClassifier;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate Status Loader(byte* path, void* model, void* context, mf_error* error);

    public static mf_scene_build_def BuildDef()
    {
        mf_scene_build_def def;
        Native.mf_scene_build_def_init(&def, (nuint)sizeof(mf_scene_build_def));
        if (Libraries.HasLearn)
        {
            def.load_predictor = Marshal.GetFunctionPointerForDelegate(PredictorLoader);
            def.load_classifier = Marshal.GetFunctionPointerForDelegate(ClassifierLoader);
        }
        return def;
    }

    /// <summary>Throws on failure. If C asks for a loader, the missing library is named.</summary>
    public static void Check(Status status, mf_error* error)
    {
        const string Loader = nameof(mf_scene_build_def.load_predictor);
        if (status != Status.Ok
            && Utf8.Decode(error->message).Contains(Loader, StringComparison.Ordinal))
        {
            Libraries.RequireLearn();
        }
        Errors.Check(status, error);
    }

    [MonoPInvokeCallback(typeof(Loader))]
    private static Status LoadPredictor(byte* path, void* model, void* context, mf_error* error) =>
        Native.mf_predictor_load(path, (mf_predictor*)model, context, error);

    [MonoPInvokeCallback(typeof(Loader))]
    private static Status LoadClassifier(byte* path, void* model, void* context, mf_error* error)
    {
        Status status = Native.mf_classifier_load(path, out ClassifierHandle made, context, error);
        using (made)
        {
            *(IntPtr*)model = made.DangerousGetHandle();
            made.SetHandleAsInvalid(); // the scene library now owns the classifier
        }
        return status;
    }

    /// <summary>Unity's IL2CPP knows a callback by an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    private sealed class MonoPInvokeCallbackAttribute(Type signature) : Attribute
    {
        public Type Signature { get; } = signature;
    }
}
