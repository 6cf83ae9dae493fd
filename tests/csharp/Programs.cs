using System.Diagnostics;
using System.IO;
using System.Text.Json;

namespace Moodflock.Tests;

/// <summary>Runs the programs that the tests compare with.</summary>
internal static class Programs
{
    public static string Run(string program, params string[] arguments)
    {
        using Process process = Process.Start(
            new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true })!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Check.That(process.ExitCode == 0, $"{program} succeeds: {output}");
        return output;
    }

    public static string RunOurs(string name, params string[] arguments) =>
        Run(Path.Combine(Runner.Build, "bin", name), arguments);

    public static void CheckSimulatorAgrees(World world, params string[] arguments)
    {
        using JsonDocument summary = JsonDocument.Parse(RunOurs("moodflock-sim", arguments));
        Check.Equal(summary.RootElement.GetProperty("hash").GetString(), $"{world.Hash():x16}");
    }
}
