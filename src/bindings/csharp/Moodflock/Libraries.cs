using System;
using System.Runtime.InteropServices;

namespace Moodflock;

/// <summary>Loads each native library when it is first needed, or says why it cannot.</summary>
internal static unsafe class Libraries
{
    // With the prefix, Windows does not take the assembly Moodflock.dll for the core.
    public const string Core = "libmoodflock";
    public const string Scene = "libmoodflock_scene";
    public const string Learn = "libmoodflock_learn";

    private static readonly Lazy<Exception?> CoreFailure = new(() => Probe(CheckVersion));

    private static readonly Lazy<Exception?> SceneFailure =
        new(() => Probe(() => Native.mf_scene_destroy(IntPtr.Zero)));

    private static readonly Lazy<Exception?> LearnFailure =
        new(() => Probe(() => Native.mf_model_destroy(IntPtr.Zero)));

    public static bool HasLearn => CoreFailure.Value is null && LearnFailure.Value is null;

    public static void RequireCore() =>
        Require(CoreFailure, Core, "It must be built for this platform, from the same version.");

    public static void RequireScene()
    {
        RequireCore();
        Require(SceneFailure, Scene,
            "It reads scenes, and needs Jansson, libmagic, Expat, zlib and zstd. A world from a "
            + "snapshot, or one that is built by hand, does not need it.");
    }

    public static void RequireLearn()
    {
        RequireCore();
        Require(LearnFailure, Learn,
            "It reads SVMs and networks, and needs LIBSVM, FANN, libcsv and libmagic. The "
            + "predictor \"exact\" and baked models do not need it.");
    }

    private static void Require(Lazy<Exception?> failure, string library, string advice)
    {
        if (failure.Value is Exception cause)
        {
            throw new DllNotFoundException(
                $"Moodflock cannot load {library} for {RuntimeInformation.ProcessArchitecture}. "
                + $"{advice} The cause: {cause.Message}",
                cause);
        }
    }

    private static Exception? Probe(Action call)
    {
        try
        {
            call();
            return null;
        }
        catch (Exception failure) when (failure is TypeLoadException or BadImageFormatException)
        {
            return failure;
        }
    }

    private static void CheckVersion()
    {
        string version = Utf8.Decode(Native.mf_version());
        if (version != Constants.Version)
        {
            throw new BadImageFormatException(
                $"The library is version {version}, but the binding is {Constants.Version}.");
        }
    }
}
