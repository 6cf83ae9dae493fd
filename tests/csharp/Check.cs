using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Moodflock.Tests;

/// <summary>The assertions.</summary>
internal static class Check
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"not true: {what}");
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        That(EqualityComparer<T>.Default.Equals(expected, actual), $"{actual} is {expected}");

    public static T Throws<T>(string words, Action action)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T failure)
        {
            That(failure.Message.Contains(words, StringComparison.Ordinal),
                $"\"{failure.Message}\" holds \"{words}\"");
            return failure;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} said \"{words}\"");
    }

    public static void Fails(Status status, string words, Action action) =>
        Equal(status, Throws<MoodflockException>(words, action).Status);
}
