// Times a step and a read of all positions from C# and from C. Both start from one snapshot and
// take turns frame by frame, so that a change in the machine's speed reaches both.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Moodflock;

const int Agents = 100_000;
const int InView = 20; // agents within the view radius, as in moodflock-bench's flock
const int Rounds = 20;
const int Frames = 30;
const uint Threads = 1;

byte[] snapshot = MakeFlock();
var positions = new Vector2[Agents];
var times = new List<(double C, double Managed)>();
Round(cFirst: true); // warms up the compiler and the caches
times.Clear();
for (int round = 0; round < Rounds; round++)
{
    Round(cFirst: round % 2 == 0);
}

double[] ratios = [.. times.Select(pair => pair.Managed / pair.C).Order()];
double inC = times.Average(pair => pair.C);
double managed = times.Average(pair => pair.Managed);
Console.WriteLine($"{Agents} agents, {Threads} thread, {times.Count} frames of each");
Console.WriteLine($"mean frame: C {inC:F3} ms, C# {managed:F3} ms, ratio {managed / inC:F3}");
Console.WriteLine($"ratio of each pair: median {ratios[ratios.Length / 2]:F3}, "
    + $"quartiles {ratios[ratios.Length / 4]:F3} and {ratios[3 * ratios.Length / 4]:F3}");

static byte[] MakeFlock()
{
    var birds = new GroupDef();
    float side = birds.ViewRadius * MathF.Sqrt(MathF.PI * Agents / InView);
    using var world = new World(new WorldDef { Size = new Vector2(side) });
    world.Spawn(new SpawnDef { Group = world.AddGroup(birds), Count = Agents });
    world.ClearEvents();
    return world.Save();
}

static double ManagedFrame(World world, Span<Vector2> positions)
{
    world.Step();
    int count = world.ReadPositions(positions);
    double sum = 0;
    foreach (ref readonly Vector2 position in positions[..count])
    {
        sum += position.X + position.Y;
    }
    return sum;
}

// Which world is made first changes where its memory lies, so the rounds alternate that too.
unsafe void Round(bool cFirst)
{
    IntPtr theirs = cFirst ? Load(snapshot, (nuint)snapshot.Length, Threads) : 0;
    using World ours = World.FromSnapshot(snapshot, new WorldDef { Threads = Threads });
    theirs = cFirst ? theirs : Load(snapshot, (nuint)snapshot.Length, Threads);
    fixed (Vector2* first = positions)
    {
        for (int frame = 0; frame < Frames; frame++)
        {
            long start = Stopwatch.GetTimestamp();
            double one = cFirst ? Run(theirs, first, Agents) : ManagedFrame(ours, positions);
            long middle = Stopwatch.GetTimestamp();
            double other = cFirst ? ManagedFrame(ours, positions) : Run(theirs, first, Agents);
            double later = Stopwatch.GetElapsedTime(middle).TotalMilliseconds;
            double earlier = Stopwatch.GetElapsedTime(start, middle).TotalMilliseconds;
            times.Add(cFirst ? (earlier, later) : (later, earlier));
            RequireSame(one == other, "positions");
        }
    }
    RequireSame(Finish(theirs) == ours.Hash(), "hashes");
}

static void RequireSame(bool same, string what)
{
    if (!same)
    {
        throw new InvalidOperationException($"C and C# gave different {what}.");
    }
}

[DllImport("frame", EntryPoint = "frame_load")]
static extern IntPtr Load(byte[] snapshot, nuint size, uint threads);

[DllImport("frame", EntryPoint = "frame_run")]
static extern unsafe double Run(IntPtr world, Vector2* positions, uint capacity);

[DllImport("frame", EntryPoint = "frame_finish")]
static extern ulong Finish(IntPtr world);
