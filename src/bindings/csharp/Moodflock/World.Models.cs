using System;

namespace Moodflock;

// The calls that give a world the models which pick its agents' emotions.
public sealed unsafe partial class World
{
    /// <summary>Sets the predictor of the groups that have none of their own.</summary>
    public void SetPredictor(Predictor predictor)
    {
        _ = predictor ?? throw new ArgumentNullException(nameof(predictor));
        lock (_handle)
        {
            fixed (byte* table = predictor.Table)
            {
                mf_error error;
                Status status = Native.mf_world_set_predictor(Handle, (mf_predictor*)table, &error);
                Errors.Check(status, &error);
            }
        }
    }

    /// <summary>
    /// Gives a group a predictor of its own, or with null the world's again. That replaces any
    /// classifier.
    /// </summary>
    public void SetPredictor(GroupId group, Predictor? predictor)
    {
        lock (_handle)
        {
            fixed (byte* table = predictor?.Table)
            {
                mf_error error;
                Status status = Native.mf_group_set_predictor(
                    Handle, group.Value, (mf_predictor*)table, &error);
                Errors.Check(status, &error);
            }
        }
    }

    /// <summary>Lets the classifier in the text of a baked file decide for a group.</summary>
    public void SetClassifier(GroupId group, string bakedText)
    {
        ReadOnlySpan<byte> text = Utf8.Encode(bakedText, default, nameof(bakedText));
        lock (_handle)
        {
            fixed (byte* start = text)
            {
                WorldHandle world = Handle;
                mf_error error;
                Status status = Native.mf_classifier_decode(
                    start, (nuint)text.Length - 1, out ClassifierHandle classifier, &error);
                using (classifier)
                {
                    Errors.Check(status, &error);
                    status = Native.mf_group_set_classifier(world, group.Value, classifier, &error);
                    Errors.Check(status, &error);
                }
            }
        }
    }

    /// <summary>Gives every group the model "svm", "nn" or "exact", or the one in a file.</summary>
    public void LoadModel(string nameOrPath)
    {
        Libraries.RequireScene();
        mf_scene_build_def def = ModelLoaders.BuildDef();
        lock (_handle)
        {
            string model = Bundle.FindModel(nameOrPath);
            fixed (byte* name = Utf8.Encode(model, default, nameof(nameOrPath)))
            {
                mf_error error;
                ModelLoaders.Check(Native.mf_world_load_model(Handle, name, &def, &error), &error);
            }
        }
    }
}
