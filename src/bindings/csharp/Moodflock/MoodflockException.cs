using System;
using System.Diagnostics.CodeAnalysis;

namespace Moodflock;

/// <summary>A call has failed, and has changed nothing. The message names the cause.</summary>
[SuppressMessage("Design", "CA1032", Justification = "Every failure has a status.")]
public sealed class MoodflockException : Exception
{
    internal MoodflockException(Status status, string message)
        : base(message) => Status = status;

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }
}
