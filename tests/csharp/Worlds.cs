using System.Numerics;

namespace Moodflock.Tests;

/// <summary>Small worlds for the tests.</summary>
internal static class Worlds
{
    public static readonly GroupId Birds = new(0);

    /// <summary>Makes a walled world with dynamic scores and one group, "birds".</summary>
    public static World Flock(int count)
    {
        var world = new World(new WorldDef { Edges = Edges.Walls, ScoreMode = ScoreMode.Dynamic });
        world.AddGroup(new GroupDef { Name = "birds" });
        world.Spawn(new SpawnDef { Count = count });
        return world;
    }

    public static AgentId SpawnAt(this World world, float x, float y) =>
        world.Spawn(new SpawnDef { Position = new Vector2(x, y) });

    public static void Run(this World world, int ticks)
    {
        for (int tick = 0; tick < ticks; tick++)
        {
            world.Step();
        }
    }
}
