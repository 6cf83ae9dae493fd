using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Moodflock.Tests;

/// <summary>The generated declarations, against the C compiler and the libraries.</summary>
internal static class DeclarationTests
{
    private const BindingFlags Fields = BindingFlags.Public | BindingFlags.NonPublic
        | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private static readonly Assembly Binding = typeof(World).Assembly;

    public static void StructsHaveTheSizesAndOffsetsOfC()
    {
        var claims = new List<string>();
        foreach (Type type in Binding.GetTypes().Where(t => Regex.IsMatch(t.Name, "^mf_")))
        {
            claims.Add($"sizeof({type.Name}) == {SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields())
            {
                string member = Regex.Replace(field.Name, @"__(\d+)$", "[$1]");
                nint offset = Marshal.OffsetOf(type, field.Name);
                claims.Add($"offsetof({type.Name}, {member}) == {offset}");
                claims.Add($"sizeof((({type.Name} *)0)->{member}) == {SizeOf(field.FieldType)}");
            }
        }
        claims.Add($"sizeof(mf_pose) == {SizeOf(typeof(Pose))}");
        claims.Add($"sizeof(mf_agent_state) == {SizeOf(typeof(AgentState))}");
        claims.Add($"sizeof(mf_event) == {SizeOf(typeof(WorldEvent))}");
        Check.That(claims.Count > 500);
        CheckInC(claims);
    }

    public static void ConstantsAndEnumsHaveTheValuesOfC()
    {
        var claims = new List<string>();
        foreach (FieldInfo field in Binding.GetTypes().SelectMany(type => type.GetFields(Fields)))
        {
            object? name = field.CustomAttributes
                .FirstOrDefault(attribute => attribute.AttributeType.Name == "NativeNameAttribute")
                ?.ConstructorArguments[0].Value;
            if (name is not null)
            {
                claims.Add(field.GetRawConstantValue() switch
                {
                    string text => $"strcmp({name}, \"{text}\") == 0",
                    float number => FormattableString.Invariant($"{name} == (float){number:e9}"),
                    ulong number => $"{name} == {number}U",
                    var number => FormattableString.Invariant($"{name} == {number}"),
                });
            }
        }
        Check.That(claims.Count > 200);
        CheckInC(claims);
    }

    public static void EveryFunctionOfTheHeadersIsDeclaredAndFound()
    {
        Type native = Binding.GetType("Moodflock.Native", throwOnError: true)!;
        Marshal.PrelinkAll(native);
        string[] names = Directory.GetFiles(Path.Combine(Runner.Root, "src/include/moodflock"))
            .Where(file => Path.GetFileName(file) is not ("csv.h" or "validation.h"))
            .SelectMany(file => Regex.Matches(File.ReadAllText(file), @"\nMF_API [^(]*?(\w+)\("))
            .Select(match => match.Groups[1].Value)
            .ToArray();
        Check.That(names.Length > 200);
        Check.Equal("", string.Join(' ', names.Where(name => native.GetMethod(name) is null)));
    }

    private static int SizeOf(Type type) =>
        type.IsPointer
            ? IntPtr.Size
            : (int)typeof(Unsafe).GetMethod(nameof(Unsafe.SizeOf))!
                .MakeGenericMethod(type).Invoke(null, null)!;

    private static void CheckInC(List<string> claims)
    {
        File.WriteAllText("claims.c", $$"""
            #include <moodflock/model.h>
            #include <moodflock/moodflock.h>
            #include <moodflock/scene.h>
            #include <stdio.h>
            #include <string.h>
            #define CLAIM(claim) if (!(claim)) puts(#claim);
            int main(void) { {{string.Concat(claims.Select(claim => $"CLAIM({claim})\n"))}} }
            """);
        Programs.Run("cc", $"-I{Runner.Root}/src/include", "claims.c", "-o", "claims");
        Check.Equal("", Programs.Run(Path.GetFullPath("claims")));
    }
}
