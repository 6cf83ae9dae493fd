using System;
using System.Collections.Generic;
using System.Numerics;

namespace Moodflock;

// Settings by path, as typed values. The C library's table says which type each one has.
public sealed unsafe partial class World
{
    /// <summary>Reads a setting that has one value, such as "groups.birds.speed".</summary>
    public double GetSetting(string path)
    {
        Span<double> value = stackalloc double[1];
        GetSetting(path, value);
        return value[0];
    }

    /// <summary>Changes a live setting that is one number.</summary>
    public void SetSetting(string path, double value)
    {
        mf_setting* setting = FindSetting(path);
        if (setting->type is SettingType.Switch or SettingType.Choice)
        {
            throw WrongType(path, setting, "a number");
        }
        SetSetting(path, stackalloc double[] { value });
    }

    /// <summary>Changes a live setting that is a point or a size.</summary>
    public void SetSetting(string path, Vector2 value) =>
        SetSetting(path, stackalloc double[] { value.X, value.Y });

    /// <summary>Changes a live setting that is a switch, such as "obstacles.door.open".</summary>
    public void SetSetting(string path, bool value)
    {
        mf_setting* setting = FindSetting(path);
        if (setting->type != SettingType.Switch)
        {
            throw WrongType(path, setting, "a bool");
        }
        SetSetting(path, stackalloc double[] { value ? 1 : 0 });
    }

    /// <summary>Changes a live setting that is a choice, such as "world.edges".</summary>
    public void SetSetting(string path, string choice)
    {
        _ = choice ?? throw new ArgumentNullException(nameof(choice));
        mf_setting* setting = FindSetting(path);
        for (int i = 0; setting->choices != null && setting->choices[i] != null; i++)
        {
            if (Utf8.DecodeName(setting->choices[i]) == choice)
            {
                SetSetting(path, stackalloc double[] { i });
                return;
            }
        }
        if (setting->is_emotion == 0)
        {
            throw WrongType(path, setting, $"\"{choice}\"");
        }
        SetSetting(path, stackalloc double[] { (int)FindEmotion(choice) });
    }

    private static MoodflockException WrongType(string path, mf_setting* setting, string given)
    {
        var choices = new List<string>();
        for (int i = 0; setting->choices != null && setting->choices[i] != null; i++)
        {
            choices.Add($"\"{Utf8.Decode(setting->choices[i])}\"");
        }
        string wanted = setting->type switch
        {
            SettingType.Switch => "a bool",
            SettingType.Choice => $"one of {string.Join(", ", choices)}",
            _ => setting->count == 1 ? "a number" : $"{setting->count} numbers",
        };
        return new MoodflockException(Status.Invalid, $"{path} takes {wanted}, not {given}");
    }

    // The row is in a static table, so it stays valid after the lock is released.
    private mf_setting* FindSetting(string path)
    {
        lock (_handle)
        {
            fixed (byte* text = Utf8.Encode(path, stackalloc byte[Utf8.StackSize], nameof(path)))
            {
                mf_error error;
                mf_setting* setting;
                Errors.Check(Native.mf_world_find_setting(Handle, text, &setting, &error), &error);
                return setting;
            }
        }
    }
}
