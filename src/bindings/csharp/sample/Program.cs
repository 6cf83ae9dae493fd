// Two players run one game. One of them hears of a shout five frames late, and rolls back.
using System;
using Moodflock;
using Moodflock.Sample;

const float FrameSeconds = 1 / 45f;

using var near = new Game();
using var far = new Game();
ulong shoutTick = 0;
for (int frame = 0; frame < 60; frame++)
{
    if (frame == 40)
    {
        shoutTick = near.Tick;
        near.Shout(shoutTick);
    }
    if (frame == 45)
    {
        Report("before the rollback");
        far.Shout(shoutTick);
    }
    near.Update(FrameSeconds);
    far.Update(FrameSeconds);
}
Report("after it");

int afraid = 0;
far.Draw((_, emotion) => afraid += emotion == Emotion.Fear ? 1 : 0);
Console.WriteLine($"{afraid} birds are afraid");
return near.Hash() == far.Hash() ? 0 : 1;

void Report(string when) => Console.WriteLine(
    $"{when}, the players {(near.Hash() == far.Hash() ? "agree" : "differ")}: "
    + $"{near.Hash():x16} and {far.Hash():x16} at tick {far.Tick}");
