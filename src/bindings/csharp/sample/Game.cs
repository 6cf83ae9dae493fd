using System;
using System.Numerics;

namespace Moodflock.Sample;

/// <summary>A player in a flock, run in fixed steps, with rollback for late inputs.</summary>
internal sealed class Game : IDisposable
{
    private const int History = 32; // how many ticks an input may be late by, plus 1

    private readonly World _world = new(new WorldDef { ScoreMode = ScoreMode.Dynamic });
    private readonly AgentId _player;
    private readonly float _tickSeconds;
    private readonly Pose[] _poses;

    // For each recent tick: the world as the tick began, and whether the player shouted in it.
    private readonly byte[][] _snapshots = new byte[History][];
    private readonly int[] _sizes = new int[History];
    private readonly bool[] _shouts = new bool[History];

    private float _unusedSeconds;

    public Game()
    {
        GroupId birds = _world.AddGroup(new GroupDef { Name = "birds" });
        _player = _world.Spawn(new SpawnDef { Group = birds, Count = 200 });
        _world.Drive(_player, new Vector2(60, 0));
        _world.SelectEvents(); // none: this game polls no events
        _tickSeconds = 1 / _world.GetDef().TickRate;
        _poses = new Pose[_world.AgentCount];
        Array.Fill(_snapshots, []);
    }

    public ulong Tick => _world.Tick;

    public ulong Hash() => _world.Hash();

    /// <summary>Takes as many steps as fit in the time that has gathered.</summary>
    public void Update(float frameSeconds)
    {
        for (_unusedSeconds += frameSeconds; _unusedSeconds >= _tickSeconds;)
        {
            _unusedSeconds -= _tickSeconds;
            Step();
            _shouts[Tick % History] = false;
        }
    }

    /// <summary>Applies an input. For a past tick, the game goes back and catches up.</summary>
    public void Shout(ulong tick)
    {
        ulong now = Tick;
        if (tick > now || now - tick >= History)
        {
            throw new ArgumentOutOfRangeException(nameof(tick), "It is not a recent tick.");
        }
        ulong slot = tick % History;
        _shouts[slot] = true;
        if (tick < now)
        {
            _world.Restore(_snapshots[slot].AsSpan(0, _sizes[slot]));
        }
        while (Tick < now)
        {
            Step();
        }
    }

    /// <summary>Draws each agent between its last two positions.</summary>
    public void Draw(Action<Vector2, Emotion> drawAgent)
    {
        foreach (ref readonly Pose pose in _poses.AsSpan(0, _world.ReadPoses(_poses)))
        {
            Vector2 behind = pose.Velocity * (_tickSeconds - _unusedSeconds);
            drawAgent(pose.Position - behind, pose.Emotion);
        }
    }

    public void Dispose() => _world.Dispose();

    private void Step()
    {
        ulong slot = Tick % History;
        int size = _world.SnapshotSize();
        if (size > _snapshots[slot].Length)
        {
            _snapshots[slot] = new byte[2 * size];
        }
        _sizes[slot] = _world.Save(_snapshots[slot]);
        if (_shouts[slot])
        {
            _world.Stimulate(new StimulusDef { Source = _player, Radius = 200 });
        }
        _world.Step();
    }
}
