using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Moodflock.Tests;

/// <summary>Each test runs a method in a copy of this program that lacks some libraries.</summary>
internal static class LibraryTests
{
    public static void TheCoreWorksAlone() => RunWithout("libmoodflock_*", nameof(UseTheCore));

    public static void ScenesWorkWithoutLearning() =>
        RunWithout("libmoodflock_learn.*", nameof(UseScenes));

    public static void AMissingCoreIsNamed() => RunWithout("libmoodflock.*", nameof(UseNothing));

    public static void ALibraryLoadsBeforeTheCore() =>
        RunWithout("libmoodflock_learn.*", nameof(LoadScenesFirst));

    // Mono loads a library as it compiles a method that calls it, and so in any order.
    private static void LoadScenesFirst()
    {
        IntPtr scenes = NativeLibrary.Load("libmoodflock_scene", typeof(World).Assembly, null);
        Check.That(NativeLibrary.TryGetExport(scenes, "mf_scene_read", out _));
    }

    private static void UseTheCore()
    {
        using World world = Worlds.Flock(10);
        world.SetPredictor(Predictor.Parse(File.ReadAllText(Beside("nn.baked"))));
        world.SetSetting("groups.birds.effects.fear.reaction", "none");
        using World copy = World.FromSnapshot(world.Save());
        world.Run(10);
        copy.Run(10);
        Check.Equal(world.Hash(), copy.Hash());
        Check.Throws<DllNotFoundException>("Jansson", () => World.FromScene("paper").Dispose());
        Check.Throws<DllNotFoundException>("libmoodflock_scene", () => world.SaveFile("saved"));
        Check.Throws<DllNotFoundException>("libmoodflock_learn", () => Predictor.Load("svm"));
    }

    private static void UseScenes()
    {
        using Scene scene = Scene.Read("paper");
        using World world = scene.Build(Beside("nn.baked"));
        world.Run(10);
        Programs.CheckSimulatorAgrees(world, "paper", "--ticks", "10", "--predictor", "nn");
        Check.Throws<DllNotFoundException>("LIBSVM", () => scene.Build().Dispose());
    }

    private static void UseNothing()
    {
        const string Words = "Moodflock cannot load libmoodflock for";
        Check.Throws<DllNotFoundException>(Words, () => new World().Dispose());
        Check.Throws<DllNotFoundException>(Words, () => World.FromScene("paper").Dispose());
    }

    private static string Beside(string name) => Path.Combine(AppContext.BaseDirectory, name);

    private static void RunWithout(string libraries, string method)
    {
        Programs.Run("cp", "-R", AppContext.BaseDirectory + ".", ".");
        Array.ForEach(Directory.GetFiles(".", libraries, SearchOption.AllDirectories), File.Delete);
        File.WriteAllText("nn.baked", Predictor.Load("nn").ToBakedText());
        Programs.Run("dotnet", "Tests.dll", Runner.Root, Runner.Build, method);
    }
}
