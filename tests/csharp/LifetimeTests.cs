using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace Moodflock.Tests;

/// <summary>Disposing, and calls from several threads.</summary>
internal static class LifetimeTests
{
    public static void EveryCallOnAClosedWorldSaysSo()
    {
        World world = Worlds.Flock(1);
        world.Dispose();
        world.Dispose();
        Check.Throws<ObjectDisposedException>("World", () => world.ReadPoses(new Pose[1]));

        // Reflection cannot pass spans, but it reaches every other method.
        MethodInfo[] methods = typeof(World)
            .GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
            .Where(method => method.Name != nameof(World.Dispose))
            .Where(method => !method.GetParameters().Any(p => p.ParameterType.IsByRefLike))
            .ToArray();
        Check.That(methods.Length > 100);
        foreach (MethodInfo method in methods)
        {
            object?[] values = [.. method.GetParameters().Select(p => AnyValue(p.ParameterType))];
            Check.Throws<ObjectDisposedException>("This World has been disposed",
                () => method.Invoke(world, BindingFlags.DoNotWrapExceptions, null, values, null));
        }
    }

    public static void AWorldOutlivesItsScene()
    {
        Scene scene = Scene.Read("paper");
        using World world = scene.Build("exact");
        scene.Dispose();
        world.Step();
        Check.Equal(1UL, world.Tick);
        Check.Throws<ObjectDisposedException>("Scene", () => scene.Build().Dispose());
        Check.Throws<ObjectDisposedException>("Scene", () => scene.Set("seed", "2"));
    }

    public static void ThreadsInOneWorldTakeTurns()
    {
        using World shared = Worlds.Flock(500);
        using World alone = Worlds.Flock(500);
        using var start = new Barrier(4);
        Task.WaitAll([.. Enumerable.Range(0, 4).Select(_ => OnOwnThread(() =>
        {
            start.SignalAndWait();
            shared.Run(100);
        }))]);
        alone.Run(400);
        Check.Equal(alone.Hash(), shared.Hash());
    }

    public static void DisposeWaitsForAnotherThreadsCall()
    {
        for (int trial = 0; trial < 20; trial++)
        {
            World world = Worlds.Flock(2000);
            using var running = new ManualResetEventSlim();
            Task stepper = OnOwnThread(() =>
            {
                running.Set();
                world.Run(int.MaxValue);
            });
            running.Wait();
            while (world.Tick == 0)
            {
                Thread.Yield();
            }
            world.Dispose();
            Check.Throws<ObjectDisposedException>("World", stepper.GetAwaiter().GetResult);
        }
    }

    private static Task OnOwnThread(Action action) => Task.Factory.StartNew(
        action, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);

    private static object? AnyValue(Type type) => type switch
    {
        { IsByRef: true } => AnyValue(type.GetElementType()!),
        { IsArray: true } => Array.CreateInstance(type.GetElementType()!, 0),
        { Name: nameof(String) } => "exact",
        { Name: nameof(Predictor) } => Predictor.Load("exact"),
        _ => Activator.CreateInstance(type),
    };
}
