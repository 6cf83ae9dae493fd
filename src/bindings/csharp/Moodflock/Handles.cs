using Microsoft.Win32.SafeHandles;

namespace Moodflock;

/// <summary>Owns an mf_world.</summary>
internal sealed class WorldHandle() : SafeHandleZeroOrMinusOneIsInvalid(ownsHandle: true)
{
    protected override bool ReleaseHandle()
    {
        Native.mf_world_destroy(handle);
        return true;
    }
}

/// <summary>Owns an mf_scene.</summary>
internal sealed class SceneHandle() : SafeHandleZeroOrMinusOneIsInvalid(ownsHandle: true)
{
    protected override bool ReleaseHandle()
    {
        Native.mf_scene_destroy(handle);
        return true;
    }
}

/// <summary>Owns an mf_classifier.</summary>
internal sealed class ClassifierHandle() : SafeHandleZeroOrMinusOneIsInvalid(ownsHandle: true)
{
    protected override bool ReleaseHandle()
    {
        Native.mf_classifier_destroy(handle);
        return true;
    }
}
