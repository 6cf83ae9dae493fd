using System;

namespace Moodflock;

/// <summary>The C name of a constant, by which a test compares it with the C compiler's.</summary>
[AttributeUsage(AttributeTargets.Field)]
internal sealed class NativeNameAttribute(string name) : Attribute
{
    public string Name { get; } = name;
}
