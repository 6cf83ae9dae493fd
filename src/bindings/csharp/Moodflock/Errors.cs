using System;

namespace Moodflock;

/// <summary>Turns failed calls and bad arguments into exceptions.</summary>
internal static unsafe class Errors
{
    public static void Check(Status status, mf_error* error)
    {
        if (status != Status.Ok)
        {
            throw new MoodflockException(status, Utf8.Decode(error->message));
        }
    }

    public static int CheckIndex(int index, int length) =>
        (uint)index < (uint)length
            ? index
            : throw new ArgumentOutOfRangeException(
                nameof(index), index, $"It must be from 0 to {length - 1}.");

    public static uint CheckNotNegative(int value, string parameter) =>
        value >= 0
            ? (uint)value
            : throw new ArgumentOutOfRangeException(parameter, value, "It must not be negative.");

    public static ArgumentException Uninitialized(string type, string parameter) =>
        new($"This {type} is all zeros. Make it with new {type}(), not with default.", parameter);

    public static ObjectDisposedException Disposed(string type) =>
        new(type, $"This {type} has been disposed.");
}
