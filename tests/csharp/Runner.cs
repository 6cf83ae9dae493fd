using System;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Moodflock.Tests;

/// <summary>
/// Runs each public method of the classes whose names end in "Tests", in a scratch folder. The
/// arguments are the checkout, the build folder and, to run just one method, its name.
/// </summary>
internal static class Runner
{
    public static string Root { get; private set; } = "";

    public static string Build { get; private set; } = "";

    private static int Main(string[] arguments)
    {
        Root = Path.GetFullPath(arguments[0]);
        Build = Path.GetFullPath(arguments[1]);
        string? chosen = arguments.ElementAtOrDefault(2);
        BindingFlags flags = BindingFlags.Public | BindingFlags.Static;
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => chosen is null
                ? type.GetMethods(flags)
                : type.GetMethods(flags | BindingFlags.NonPublic).Where(m => m.Name == chosen))
            .ToArray();
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} of {tests.Length} tests passed");
        return passed == tests.Length && passed > 0 ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        DirectoryInfo scratch = Directory.CreateTempSubdirectory();
        Directory.SetCurrentDirectory(scratch.FullName);
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
            return false;
        }
        finally
        {
            Directory.SetCurrentDirectory(Root);
            scratch.Delete(recursive: true);
        }
    }
}
