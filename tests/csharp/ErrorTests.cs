using System;
using System.Numerics;

namespace Moodflock.Tests;

/// <summary>Each mistake gives an exception that names its cause.</summary>
internal static class ErrorTests
{
    public static void DeadIdsAreNamed()
    {
        using World world = Worlds.Flock(8);
        AgentId agent = new(7);
        SquadId squad = world.AddSquad();
        world.RemoveAgent(agent);
        world.RemoveSquad(squad);
        var ids = new AgentId[4];
        Check.Fails(Status.NotFound, "agent 7", () => world.GetAgent(agent));
        Check.Fails(Status.NotFound, "agent 7", () => world.Drive(agent, Vector2.One));
        Check.Fails(Status.NotFound, "obstacle 3", () => world.SetOpen(new ObstacleId(3), true));

        // In C, these give 0 and no error.
        Check.Fails(Status.NotFound, "agent 7", () => world.ReadNeighbors(agent, ids));
        Check.Fails(Status.NotFound, "squad 0", () => world.ReadAgents(squad, ids));
        Check.Fails(Status.NotFound, "group 5", () => world.Attitude(Worlds.Birds, new(5)));
        Check.Fails(Status.NotFound, "group 5", () => world.AgentsInCircle(new(5), new(), 9, ids));
    }

    public static void SettingsOfTheWrongTypeAreNamed()
    {
        using World world = Worlds.Flock(1);
        const string Speed = "groups.birds.speed";
        Check.Fails(Status.Invalid, "speed takes a number, not \"fast\"",
            () => world.SetSetting(Speed, "fast"));
        Check.Fails(Status.Invalid, "takes a number, not a bool",
            () => world.SetSetting(Speed, true));
        Check.Fails(Status.Invalid, "solid takes a bool, not a number",
            () => world.SetSetting("groups.birds.solid", 1));
        Check.Fails(Status.Invalid, "one of \"wrap\", \"walls\", not \"open\"",
            () => world.SetSetting("world.edges", "open"));
        Check.Fails(Status.Invalid, "speed", () => world.SetSetting(Speed, Vector2.One));
        Check.Fails(Status.Invalid, "speed", () => world.SetSetting(Speed, double.NaN));
        Check.Fails(Status.NotFound, "speed", () => world.SetSetting("groups.birds.sped", 1));
        Check.Equal(new GroupDef().Speed, world.GetSetting(Speed));
    }

    public static void BadArgumentsAreNamed()
    {
        using World world = Worlds.Flock(1);
        Check.Throws<ArgumentException>("new SpawnDef()", () => world.Spawn(default));
        Check.Throws<ArgumentNullException>("name", () => world.FindGroup(null!));
        Check.Throws<ArgumentNullException>("nameOrPath", () => world.LoadModel(null!));
        Check.Throws<ArgumentException>("NUL", () => world.FindGroup("birds\0"));
        Check.Throws<ArgumentException>("0 to 15", () => new GroupDef().GetBaseline(16));
        Check.Throws<ArgumentException>("column", () => world.SetTile(-1, 0, 0));
        Check.Throws<ArgumentException>("whole rows", () => world.SetMap(2, Vector2.One, [0]));
        Check.Throws<ArgumentException>("event type", () => world.SelectEvents((EventType)99));
        Check.Fails(Status.NotFound, "xxx", () => world.FindGroup(new string('x', 5000)));
        Check.Fails(Status.Invalid, "kind",
            () => world.SetTask(Worlds.Birds, new TaskDef { Kind = (TaskKind)99 }));
        Check.Fails(Status.Invalid, "radius", () => world.AddGroup(new GroupDef { Radius = -1 }));
    }

    public static void BadFilesAreNamed()
    {
        using World world = Worlds.Flock(1);
        byte[] snapshot = world.Save();
        Check.Fails(Status.Limit, $"{snapshot.Length}", () => world.Save(new byte[10]));
        Check.Fails(Status.Invalid, "truncated", () => world.Restore(snapshot.AsSpan(0, 100)));
        Check.Fails(Status.Invalid, "snapshot", () => World.FromSnapshot(new byte[99]).Dispose());
        Check.Fails(Status.NotFound, "stampede", () => World.FromScene("stampeed").Dispose());
        Check.Fails(Status.NotFound, "a/b.json", () => World.FromScene("a/b.json").Dispose());
        Check.Fails(Status.Invalid, "mine.json", () => Scene.Parse("{", "mine.json").Dispose());
        Check.Fails(Status.Invalid, "predictor", () => Predictor.Parse("nonsense"));
        Check.Fails(Status.Invalid, "classifier", () => world.SetClassifier(Worlds.Birds, "x"));
    }
}
