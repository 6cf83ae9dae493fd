using System;
using System.Linq;
using System.Numerics;

namespace Moodflock.Tests;

/// <summary>What a game does with a world. Each kind of parameter goes to C and back.</summary>
internal static class WorldTests
{
    public static void PosesStatesAndEventsDescribeTheSameAgents()
    {
        using World world = Worlds.Flock(3);
        AgentId last = world.Spawn(new SpawnDef { UserValue = ulong.MaxValue - 1 });
        world.RemoveAgent(new AgentId(1));
        world.Run(5);
        var poses = new Pose[8];
        var states = new AgentState[8];
        Check.Equal(2, world.ReadPoses(poses.AsSpan(0, 2)));
        Check.Equal(Vector2.Zero, poses[2].Position);
        Check.Equal(0, world.ReadPoses([]));
        Check.Equal(3, world.ReadPoses(poses));
        Check.Equal(3, world.ReadAgents(states));
        for (int i = 0; i < world.AgentCount; i++)
        {
            Check.Equal(states[i].Id, poses[i].Id);
            Check.Equal(world.GetAgent(poses[i].Id).Position, poses[i].Position);
        }
        var events = new WorldEvent[8];
        Check.Equal(5, world.PollEvents(events));
        Check.Equal((last, ulong.MaxValue - 1), (events[3].Agent, events[3].UserValue));
        Check.Equal((EventType.Removed, AgentId.None), (events[4].Type, events[4].Other));

        world.SelectEvents(EventType.Removed);
        world.RemoveAgent(world.SpawnAt(1, 1));
        Check.Equal((1, EventType.Removed), (world.PollEvents(events), events[0].Type));
    }

    public static void DefsComeBackAsTheyWereGiven()
    {
        using World world = Worlds.Flock(0);
        Emotion awe = world.AddEmotion(new EmotionDef { Name = "awe", Like = Emotion.Joy });
        var def = new GroupDef { Name = "鳥", Solid = true, Feared = Worlds.Birds };
        def.SetBaseline(Constants.ScoreCount, 9);
        def.Baseline = new Scores(Fear: 20);
        GroupId group = world.AddGroup(def);
        GroupDef read = world.GetGroup(world.FindGroup("鳥"));
        Check.Equal(("鳥", true, 20f), (read.Name, read.Solid, read.Baseline.Fear));
        Check.Equal((Worlds.Birds, GroupId.None), (read.Feared[0], read.Feared[1]));
        Check.Equal(9f, read.GetBaseline(Constants.ScoreCount));
        Check.Equal("awe", world.EmotionName(awe));

        Vector2[] points = [new(10, 20), new(30, 40), new(50, 60)];
        world.SetTask(group, new TaskDef { Kind = TaskKind.Patrol, Points = points });
        world.SetTask(group, world.GetTask(group) with { Pace = 2 });
        Check.That(world.GetTask(group).Points.Span.SequenceEqual(points));
        Check.Equal(2f, world.GetTask(group).Pace);
        world.SetTask(group, null);
        Check.Fails(Status.NotFound, "task", () => world.GetTask(group));

        var slow = new SpawnDef { HasTraits = true, Traits = new TraitsDef { Speed = 7 } };
        Check.Equal(7f, world.GetAgent(world.Spawn(slow)).Speed);
    }

    public static void SettingsAreReachedByPath()
    {
        using World world = Worlds.Flock(1);
        ZoneId zone = world.AddZone(new ZoneDef { Name = "z" });
        world.SetSetting("groups.birds.speed", 50);
        world.SetSetting("groups.birds.effects.fear.reaction", "charge");
        world.SetSetting("zones.z.open", false);
        world.SetSetting("zones.z.position", new Vector2(3, 4));
        Emotion awe = world.AddEmotion(new EmotionDef { Name = "awe" });
        world.SetSetting("zones.z.emotion", "awe");
        Check.Equal(50f, world.GetGroup(Worlds.Birds).Speed);
        Check.Equal(Reaction.Charge, world.GetEffect(Worlds.Birds, Emotion.Fear).Reaction);
        ZoneDef def = world.GetZone(zone);
        Check.Equal((false, new Vector2(3, 4), awe), (def.Open, def.Position, def.Emotion));
        world.SetSettingText("groups.birds.speed", "61");
        Check.Equal(61, world.GetSetting("groups.birds.speed"));
    }

    public static void AgentsAndSquadsFollowOrders()
    {
        using World world = Worlds.Flock(0);
        AgentId player = world.SpawnAt(100, 500);
        AgentId runner = world.SpawnAt(100, 100);
        AgentId soldier = world.SpawnAt(100, 300);
        SquadId squad = world.AddSquad("first");
        world.SetSquad(soldier, squad);
        world.Drive(player, new Vector2(30, 0));
        world.SetTask(runner, new TaskDef { Kind = TaskKind.Arrive, Position = new(200, 100) });
        world.QueueTask(runner, new TaskDef { Kind = TaskKind.Arrive, Position = new(400, 100) });
        world.SetTask(squad, new TaskDef { Kind = TaskKind.Arrive, Position = new(400, 300) });
        world.Run(600);
        Check.That(Vector2.Distance(world.GetAgent(player).Position, new(400, 500)) < 1);
        Check.That(Vector2.Distance(world.GetAgent(runner).Position, new(400, 100)) < 30);
        Check.That(Vector2.Distance(world.GetAgent(soldier).Position, new(400, 300)) < 30);
        SquadState state = world.GetSquad(squad);
        Check.Equal(("first", true), (state.Name, state.HasArrived));
    }

    public static void StimuliDeedsAndInputsReachAgents()
    {
        using World world = Worlds.Flock(0);
        AgentId near = world.SpawnAt(100, 100);
        AgentId far = world.SpawnAt(700, 500);
        world.Stimulate(new StimulusDef { Position = new(100, 100), Amounts = new(Joy: 60) });
        world.DoDeed(new DeedDef { To = far });
        Check.Equal(new Scores(Joy: 60), world.GetAgent(near).Scores);
        Check.Equal(new Scores(Anger: 100), world.GetAgent(far).Scores);

        world.SetInput(Worlds.Birds, "health", 100);
        world.SetInput(far, "health", 40);
        world.ScheduleInput(2, near, "health", 70);
        world.Run(3);
        float[] healths = new float[2];
        world.ReadInput("health", healths);
        Check.Equal((40f, 110f), (world.GetInput(far, "health"), healths.Sum()));
    }

    public static void QueriesSeeAgentsObstaclesAndMaps()
    {
        using World world = Worlds.Flock(0);
        AgentId left = world.SpawnAt(100, 300);
        AgentId right = world.SpawnAt(700, 300);
        var ids = new AgentId[4];
        Check.Equal(2, world.NearestAgents(GroupId.None, new(650, 300), 1000, ids));
        Check.Equal((right, left), (ids[0], ids[1]));
        Check.Equal(1, world.AgentsInBox(Worlds.Birds, new(50, 250), new(100, 60), ids));
        Check.Equal(0, world.AgentsInCircle(GroupId.None, new(400, 300), 10, ids));
        var poses = new Pose[4];
        var blow = new OverlapDef { Position = new(695, 300), Radius = 5 };
        Check.Equal(1, world.Overlap(blow, poses));
        Check.Equal(right, poses[0].Id);

        Vector2 from = new(100, 300), to = new(700, 300);
        Vector2[] ends = [new(400, 100), new(400, 500)];
        ObstacleId wall = world.AddObstacle(new ObstacleDef { Shape = Shape.Wall, Points = ends });
        var ray = new RayDef { From = from, To = to, Except = left };
        Check.Equal((true, wall), (world.CastRay(ray).Blocked, world.CastRay(ray).Obstacle));
        var points = new Vector2[32];
        Route route = world.FindRoute(new RouteDef { From = from, To = to }, points);
        Check.That(route.Reaches && route.Length > 700 && points[route.PointCount - 1] == to);
        world.SetOpen(wall, true);
        Check.Equal(right, world.CastRay(ray).Agent);

        var ground = new TileKind { Speed = 1, Cost = 1 };
        TileKind[] kinds = [ground, ground with { Wall = true }];
        world.SetMap(4, new Vector2(200, 200), [0, 0, 0, 0, 0, 1, 0, 0], kinds);
        Check.That(!world.LineOfSight(from, to, 0));
        world.RemoveMap();
        Check.That(world.LineOfSight(from, to, 0));
    }

    public static void RestoringRepeatsTheRun()
    {
        using World world = Worlds.Flock(100);
        byte[] buffer = new byte[1 << 18];
        int size = world.Save(buffer);
        using World copy = World.FromSnapshot(world.Save());
        world.Knock(new AgentId(7), new Vector2(300, 0));
        world.Run(20);
        copy.Run(20);
        Check.That(world.Hash() != copy.Hash());
        world.Restore(buffer.AsSpan(0, size));
        Check.Equal(0UL, world.Tick);
        world.Run(20);
        Check.Equal(copy.Hash(), world.Hash());
    }

    public static void ASteadyFrameAllocatesNothing()
    {
        using World world = Worlds.Flock(100);
        SquadId squad = world.AddSquad("first");
        world.SetInput(Worlds.Birds, "health", 100);
        AgentId player = new(0);
        var poses = new Pose[101];
        var states = new AgentState[101];
        var events = new WorldEvent[256];
        byte[] snapshot = new byte[1 << 18];
        Vector2[] path = [new(10, 10), new(90, 90)];

        void Frame()
        {
            world.Drive(player, Vector2.One);
            world.SetTask(new AgentId(1), new TaskDef { Kind = TaskKind.Path, Points = path });
            world.SetTask(squad, null);
            world.Stimulate(new StimulusDef { Source = player });
            world.DoDeed(new DeedDef { To = player });
            world.SetInput(player, "health", world.GetInput(player, "health") - 1);
            world.SetSetting("groups.birds.speed", world.GetSetting("groups.birds.speed"));
            world.SetSetting("groups.birds.effects.fear.reaction", "flee");
            world.RemoveAgent(world.Spawn(new SpawnDef()));
            world.Restore(snapshot.AsSpan(0, world.Save(snapshot)));
            world.Step();
            world.ReadPoses(poses);
            world.ReadAgents(states);
            world.PollEvents(events);
            world.AgentsInCircle(Worlds.Birds, Vector2.Zero, 1, stackalloc AgentId[4]);
            world.CastRay(new RayDef { To = world.GetAgent(player).Position });
            world.EmotionName(Emotion.Fear);
            world.GetSquad(squad);
            world.Hash();
        }

        Frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < 100; frame++)
        {
            Frame();
        }
        Check.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }
}
