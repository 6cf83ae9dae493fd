using System;

namespace Moodflock;

/// <summary>A table that picks an emotion from four scores. It never changes.</summary>
public sealed unsafe class Predictor
{
    private Predictor() => Libraries.RequireCore();

    internal byte[] Table { get; } = new byte[sizeof(mf_predictor)];

    /// <summary>Reads the text of a baked predictor file. This needs only the core.</summary>
    public static Predictor Parse(string bakedText)
    {
        ReadOnlySpan<byte> text = Utf8.Encode(bakedText, default, nameof(bakedText));
        var predictor = new Predictor();
        fixed (byte* start = text, table = predictor.Table)
        {
            mf_error error;
            Status status = Native.mf_predictor_decode(
                start, (nuint)text.Length - 1, (mf_predictor*)table, &error);
            Errors.Check(status, &error);
        }
        return predictor;
    }

    /// <summary>Bakes "svm", "nn", "exact" or a model file, with the learning library.</summary>
    public static Predictor Load(string nameOrPath)
    {
        Libraries.RequireLearn();
        var predictor = new Predictor();
        ReadOnlySpan<byte> model =
            Utf8.Encode(Bundle.FindModel(nameOrPath), default, nameof(nameOrPath));
        fixed (byte* path = model, table = predictor.Table)
        {
            mf_error error;
            Status status = Native.mf_predictor_load(path, (mf_predictor*)table, null, &error);
            Errors.Check(status, &error);
        }
        return predictor;
    }

    /// <summary>Returns the emotion that an excited agent with these scores shows.</summary>
    public Emotion Decide(Scores scores)
    {
        fixed (byte* table = Table)
        {
            return Native.mf_predictor_decide((mf_predictor*)table, (float*)&scores);
        }
    }

    /// <summary>Returns the text of a baked predictor file.</summary>
    public string ToBakedText()
    {
        fixed (byte* text = new byte[Constants.PredictorTextSize], table = Table)
        {
            Native.mf_predictor_encode((mf_predictor*)table, text);
            return Utf8.Decode(text);
        }
    }
}
