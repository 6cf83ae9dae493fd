using System;
using System.Collections.Generic;
using System.Text;

namespace Moodflock;

/// <summary>Converts to and from C strings, with no allocation for names and paths.</summary>
internal static unsafe class Utf8
{
    public const int StackSize = 512;

    private const int MaxRememberedNames = 65536;

    private static readonly Dictionary<ulong, string> NamesByHash = [];

    /// <summary>Returns the text and a NUL, in the buffer if they fit.</summary>
    public static Span<byte> Encode(string text, Span<byte> buffer, string parameter)
    {
        _ = text ?? throw new ArgumentNullException(parameter);
        if (text.Contains('\0', StringComparison.Ordinal))
        {
            throw new ArgumentException("The text holds a NUL character.", parameter);
        }
        int length = Encoding.UTF8.GetByteCount(text);
        Span<byte> bytes = length < buffer.Length ? buffer[..(length + 1)] : new byte[length + 1];
        Encoding.UTF8.GetBytes(text, bytes);
        bytes[length] = 0;
        return bytes;
    }

    /// <summary>The same, but null gives an empty span, which is pinned as NULL.</summary>
    public static Span<byte> EncodeOptional(string? text, Span<byte> buffer, string parameter) =>
        text is null ? default : Encode(text, buffer, parameter);

    public static string Decode(byte* text) => Encoding.UTF8.GetString(text, LengthOf(text));

    /// <summary>Decodes a name, and reuses the string if it has been seen before.</summary>
    public static string? DecodeName(byte* name)
    {
        if (name == null)
        {
            return null;
        }
        var bytes = new ReadOnlySpan<byte>(name, LengthOf(name));
        ulong hash = 0xcbf29ce484222325; // FNV-1a
        foreach (byte b in bytes)
        {
            hash = (hash ^ b) * 0x100000001b3;
        }
        Span<byte> buffer = stackalloc byte[StackSize];
        lock (NamesByHash)
        {
            if (NamesByHash.TryGetValue(hash, out string? known)
                && bytes.SequenceEqual(Encode(known, buffer, nameof(name))[..^1]))
            {
                return known;
            }
            if (NamesByHash.Count == MaxRememberedNames)
            {
                NamesByHash.Clear();
            }
            return NamesByHash[hash] = Decode(name);
        }
    }

    private static int LengthOf(byte* text)
    {
        int length = 0;
        while (text[length] != 0)
        {
            length++;
        }
        return length;
    }
}
