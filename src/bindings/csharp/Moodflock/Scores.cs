namespace Moodflock;

/// <summary>A value for each built-in emotion. An agent's scores run from 0 to 100.</summary>
/// <param name="Anger">The value for anger.</param>
/// <param name="Distress">The value for distress.</param>
/// <param name="Fear">The value for fear.</param>
/// <param name="Joy">The value for joy.</param>
public record struct Scores(float Anger = 0, float Distress = 0, float Fear = 0, float Joy = 0);
