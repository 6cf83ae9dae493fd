using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Moodflock;

/// <summary>The scenes and models that come with the package.</summary>
public static class Bundle
{
    /// <summary>
    /// The folder that holds the folders "data" and "models". It starts as $MOODFLOCK_DATA if that
    /// is set, and else as "moodflock-data" beside the program, where the package puts them.
    /// </summary>
    public static string Folder { get; set; } =
        Environment.GetEnvironmentVariable("MOODFLOCK_DATA") is { Length: > 0 } chosen
            ? chosen
            : Path.Combine(AppContext.BaseDirectory ?? "", "moodflock-data");

    /// <summary>Returns the names of the bundled scenes, in alphabetical order.</summary>
    public static IReadOnlyList<string> ListScenes() =>
        Directory.GetFiles(Find("data/scenes"), "*.json")
            .Select(file => Path.GetFileNameWithoutExtension(file))
            .OrderBy(name => name, StringComparer.Ordinal)
            .ToArray();

    internal static string FindScene(string nameOrPath)
    {
        _ = nameOrPath ?? throw new ArgumentNullException(nameof(nameOrPath));
        if (File.Exists(nameOrPath) || Path.GetFileName(nameOrPath) != nameOrPath)
        {
            return Path.GetFullPath(nameOrPath);
        }
        IReadOnlyList<string> names = ListScenes();
        return names.Contains(nameOrPath)
            ? Find($"data/scenes/{nameOrPath}.json")
            : throw new MoodflockException(
                Status.NotFound,
                $"{nameOrPath}: there is no such file or bundled scene; the bundled scenes are "
                + string.Join(", ", names));
    }

    internal static string? FileOfModel(string name) => name switch
    {
        "svm" => "models/emotion.svm",
        "nn" => "models/emotion.net",
        _ => null,
    };

    internal static string FindModel(string nameOrPath) =>
        FileOfModel(nameOrPath) is string file ? Find(file) : nameOrPath;

    private static string Find(string inside)
    {
        string path = Path.GetFullPath(Path.Combine(Folder, inside));
        return File.Exists(path) || Directory.Exists(path)
            ? path
            : throw new MoodflockException(
                Status.NotFound,
                $"{path} is missing; set Bundle.Folder to the folder that holds Moodflock's data "
                + "and models folders");
    }
}
