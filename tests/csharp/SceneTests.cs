using System.IO;

namespace Moodflock.Tests;

/// <summary>Scenes, models, snapshots and recordings, against moodflock-sim.</summary>
internal static class SceneTests
{
    private const string Json = """
        {"groups": [{"name": "a", "count": 30}, {"name": "b", "count": 30, "predictor": "nn"}],
         "zones": [{"radius": 300}]}
        """;

    public static void EveryBundledSceneRunsAsInTheSimulator()
    {
        int count = Directory.GetFiles(Path.Combine(Runner.Root, "data/scenes"), "*.json").Length;
        Check.Equal(count, Bundle.ListScenes().Count);
        foreach (string name in Bundle.ListScenes())
        {
            using World world = World.FromScene(name);
            world.Run(20);
            Programs.CheckSimulatorAgrees(world, name, "--ticks", "20");
        }
    }

    public static void TextAndFilesRunAsInTheSimulator()
    {
        File.WriteAllText("größe.json", Json);
        using Scene scene = Scene.Parse(Json);
        using World fromText = scene.Build();
        using World fromFile = World.FromScene("größe.json");
        fromText.Run(60);
        fromFile.Run(60);
        Programs.CheckSimulatorAgrees(fromText, "größe.json", "--ticks", "60");
        Check.Equal(fromText.Hash(), fromFile.Hash());
    }

    public static void ASceneCanBeChangedAndGivenAnotherModel()
    {
        string coward = Path.Combine(Runner.Root, "models/coward.svm");
        using Scene scene = Scene.Read("paper");
        scene.Set("seed", "7");
        scene.SetAgents(50);
        using World world = scene.Build(coward, new WorldDef { Threads = 1 });
        using World reloaded = scene.Build("exact");
        reloaded.LoadModel(coward);
        world.Run(60);
        reloaded.Run(60);
        Check.Equal(1u, world.GetDef().Threads);
        Check.Equal(world.Hash(), reloaded.Hash());
        Programs.CheckSimulatorAgrees(world, "paper", "--ticks", "60", "--set", "seed=7",
            "--agents", "50", "--predictor", coward);
    }

    public static void TheBundleMayLieInAnyFolder()
    {
        string usual = Bundle.Folder;
        using Scene scene = Scene.Parse(Json);
        using World expected = scene.Build();
        try
        {
            Bundle.Folder = "a \"folder\", é";
            Check.Fails(Status.NotFound, "set Bundle.Folder", () => scene.Build().Dispose());
            Directory.CreateSymbolicLink(Bundle.Folder, usual);
            using World world = scene.Build();
            Check.Equal(expected.Hash(), world.Hash());
        }
        finally
        {
            Bundle.Folder = usual;
        }
    }

    public static void ABakedPredictorDecidesAsItsModel()
    {
        Predictor coward = Predictor.Load(Path.Combine(Runner.Root, "models/coward.svm"));
        Predictor baked = Predictor.Parse(coward.ToBakedText());
        var scores = new Scores(Anger: 80, Fear: 70);
        Check.Equal(Emotion.Anger, Predictor.Load("svm").Decide(scores));
        Check.Equal(Emotion.Fear, baked.Decide(scores));

        using World world = Worlds.Flock(1);
        world.SetPredictor(baked);
        Check.Equal(Emotion.Fear, AnswerFor(world, scores));
        world.SetPredictor(Worlds.Birds, Predictor.Load("exact"));
        Check.Equal(Emotion.Anger, AnswerFor(world, scores));
        world.SetPredictor(Worlds.Birds, null);
        Check.Equal(Emotion.Fear, AnswerFor(world, scores));
    }

    public static void ABakedClassifierDecidesAsItsModel()
    {
        string model = Path.Combine(Runner.Root, "models/merchant.model");
        Programs.RunOurs("moodflock-train", "bake", "--model", model, "--out", "merchant.baked");
        using World expected = World.FromScene("merchant");
        using World world = World.FromScene("merchant");
        GroupId group = new(0);
        world.SetPredictor(group, null);
        Check.That(world.Hash() != expected.Hash());
        world.SetClassifier(group, File.ReadAllText("merchant.baked"));
        Check.Equal(expected.Hash(), world.Hash());
    }

    public static void SnapshotsAndRecordingsOpenInTheSimulator()
    {
        using World world = Worlds.Flock(50);
        world.SaveFile("start.snapshot");
        world.StartRecording();
        world.Run(30);
        Programs.CheckSimulatorAgrees(world, "--load", "start.snapshot", "--ticks", "30");
        world.Stimulate(new StimulusDef { Radius = 300 });
        world.Run(30);
        byte[] replay = new byte[world.RecordingSize()];
        Check.Equal(replay.Length, world.SaveRecording(replay));
        File.WriteAllBytes("run.replay", replay);
        Programs.CheckSimulatorAgrees(world, "--replay", "run.replay");
    }

    private static Emotion AnswerFor(World world, Scores scores)
    {
        world.SetScores(new AgentId(0), scores);
        return world.GetInsight(new AgentId(0)).Answer;
    }
}
