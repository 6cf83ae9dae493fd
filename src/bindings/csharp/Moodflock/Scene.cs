using System;
using System.Text;

namespace Moodflock;

/// <summary>
/// A JSON description of a world. It can be changed, and built into any number of worlds. Calls
/// from several threads take turns.
/// </summary>
public sealed unsafe class Scene : IDisposable
{
    private readonly SceneHandle _handle;

    private Scene(SceneHandle handle) => _handle = handle;

    private SceneHandle Handle =>
        _handle.IsClosed ? throw Errors.Disposed(nameof(Scene)) : _handle;

    /// <summary>Reads a file, or else the bundled scene of that name.</summary>
    public static Scene Read(string nameOrPath)
    {
        Libraries.RequireScene();
        fixed (byte* path = Utf8.Encode(Bundle.FindScene(nameOrPath), default, nameof(nameOrPath)))
        {
            mf_error error;
            Errors.Check(Native.mf_scene_read(path, out SceneHandle handle, &error), &error);
            return new Scene(handle);
        }
    }

    /// <summary>Reads JSON text. The paths in it are relative to <paramref name="path"/>.</summary>
    public static Scene Parse(string json, string path = "scene.json")
    {
        Libraries.RequireScene();
        ReadOnlySpan<byte> text = Utf8.Encode(json, default, nameof(json));
        fixed (byte* start = text, name = Utf8.Encode(path, default, nameof(path)))
        {
            mf_error error;
            Status status = Native.mf_scene_parse(
                start, (nuint)text.Length - 1, name, out SceneHandle handle, &error);
            Errors.Check(status, &error);
            return new Scene(handle);
        }
    }

    /// <summary>Sets a key, such as "groups.birds.speed", to JSON or to a bare word.</summary>
    public void Set(string path, string value)
    {
        lock (_handle)
        {
            fixed (byte* key = Utf8.Encode(path, default, nameof(path)))
            fixed (byte* text = Utf8.Encode(value, default, nameof(value)))
            {
                mf_error error;
                Errors.Check(Native.mf_scene_set(Handle, key, text, &error), &error);
            }
        }
    }

    /// <summary>Divides so many agents among the groups, in proportion to their counts.</summary>
    public void SetAgents(int count)
    {
        uint agents = Errors.CheckNotNegative(count, nameof(count));
        lock (_handle)
        {
            mf_error error;
            Errors.Check(Native.mf_scene_set_agents(Handle, agents, &error), &error);
        }
    }

    /// <summary>Creates the scene's world at tick 0.</summary>
    /// <param name="predictor">"svm", "nn", "exact" or a file, in place of the scene's.</param>
    /// <param name="def">The threads, and the defaults for keys that the scene leaves out.</param>
    public World Build(string? predictor = null, in WorldDef? def = null)
    {
        mf_world_def settings = (def ?? new WorldDef()).Checked(nameof(def));
        using Scene copy = Copy();
        if (predictor is null)
        {
            copy.LocateBundledModels();
        }
        string? model = predictor is null ? null : Bundle.FindModel(predictor);
        fixed (byte* name = Utf8.EncodeOptional(model, default, nameof(predictor)))
        {
            mf_scene_build_def build = ModelLoaders.BuildDef();
            build.world = &settings;
            build.predictor = name;
            mf_error error;
            Status status = Native.mf_scene_build(
                copy.Handle, &build, out WorldHandle world, &error);
            ModelLoaders.Check(status, &error);
            return new World(world);
        }
    }

    /// <summary>Frees the scene. The worlds that were built from it live on.</summary>
    public void Dispose()
    {
        lock (_handle)
        {
            _handle.Dispose();
        }
    }

    private static string JsonString(string text)
    {
        var json = new StringBuilder("\"");
        foreach (char c in text)
        {
            json.Append(c is < ' ' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString());
        }
        return json.Append('"').ToString();
    }

    private Scene Copy()
    {
        lock (_handle)
        {
            mf_error error;
            Errors.Check(Native.mf_scene_copy(Handle, out SceneHandle copy, &error), &error);
            return new Scene(copy);
        }
    }

    // The C library looks for "svm" and "nn" above its own folder, where a .NET program has no
    // files, so they are replaced by their paths. The scene's own comes first. After that, only
    // a group that names one itself still gives such a name.
    private void LocateBundledModels()
    {
        LocateBundledModel(Constants.NoGroup);
        for (uint group = 0; group < Constants.MaxGroups; group++)
        {
            LocateBundledModel(group);
        }
    }

    private void LocateBundledModel(uint group)
    {
        string? name = Utf8.DecodeName(Native.mf_scene_predictor(Handle, group));
        if (name is not null && Bundle.FileOfModel(name) is not null)
        {
            string owner = group == Constants.NoGroup ? "emotion" : $"groups.{group}";
            Set($"{owner}.predictor", JsonString(Bundle.FindModel(name)));
        }
    }
}
