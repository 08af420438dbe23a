# title: Circus Maximus
# rules: circus.toml
# roster: circus.csv

// The worked example for authors. This file has what every bout shares: the crowd and the Emperor's thumb.

INCLUDE lanista.ink
INCLUDE school.ink
INCLUDE games.ink
INCLUDE nights.ink
INCLUDE endings.ink

CONST YOU = "Tiro"
// The favour at which the crowd asks for a fighter's freedom.
CONST ADORED = 12
// The caps of circus.toml. Training is not offered where it could add nothing.
CONST STRONGEST = 10
CONST NIMBLEST = 14

VAR favour = 2
VAR times_spared = 0
// The foes who lost to you, and lived.
LIST spared = ursus, murena, cato
// What has come of Sura's game.
LIST debt = (owing), torn_up, in_his_pocket
VAR felix_lives = true

-> sold

=== function sway(by) ===
~ favour = MAX(0, favour + by)

// Trains you, and returns whether it added anything. At the rules' cap it does not.
=== function improves(attribute, points) ===
~ temp before = figures_in_all()
~ train(YOU, attribute, points)
~ return figures_in_all() > before

=== function figures_in_all() ===
~ return strength_of(YOU) + constitution_of(YOU) + dexterity_of(YOU)

=== function no_better() ===
"That is as good as you are going to get," says Barca, and you end no better than you began.

=== function mood() ===
{
- favour >= ADORED: They are chanting your name.
- favour >= 8: Your name is chalked on half the walls of the Aventine.
- favour >= 4: Some of them have learned your name.
- favour >= 1: They do not know you from a sack of beans.
- else: They have saved their rotten figs for you.
}

=== function figures(who) ===
strength {strength_of(who)}, constitution {constitution_of(who)}{wounds_of(who) > 0: of {constitution_of(who) + wounds_of(who)}}, dexterity {dexterity_of(who)}

// The solver's odds, in the mouth of a trainer.
=== function prospects(foe) ===
~ temp best = odds_of(YOU, foe, "best")
~ temp stabbing = odds_of(YOU, foe, "stab")
{Barca carries the odds in his head, and has never been known to round them up.|He looks you over, wounds and all.|You ask for the odds.|One last time, Barca does the sum.} "Make no mistakes, and you win{best < 99: {best} times in a hundred}. {stabbing < 90:Just stab and stab, like a recruit, and it is {stabbing} in a hundred.|You might even do it by stabbing and stabbing, if you have the blood to spare.}"

// One bout before the crowd, with all that follows from it. It returns only if you live.
=== bout(foe) ===
-> fight(YOU, foe) ->
-> crowd ->
{last_outcome():
- "win": -> his_thumb(foe) ->
- "draw": The umpire sends you both off standing. There is no palm for that, but there is supper.
- "both_die":
    You lie side by side, looking at the awnings. The Emperor will not judge between two heaps, and waves for two stretchers.
- else: -> your_thumb ->
}
->->

// The crowd judges how you fought, more than whether you won.
=== crowd ===
~ temp turns = last_turns()
~ temp blows = last_count(YOU, "bash") + last_count(YOU, "stab")
~ temp dodges = last_count(YOU, "dodges")
~ temp retreats = last_count(YOU, "retreat")
~ temp gave_up_early = last_outcome() == "yield" and constitution_of(YOU) > wounds_of(YOU)
{last_outcome() == "win":
    ~ sway(1)
}
{
- blows * 2 > turns:
    ~ sway(1)
    You went forward and you swung, and {~the cheap seats ask for nothing more|they counted the blows aloud|that is what they queued all night for}. <>
- blows == 0 and dodges == 0:
    ~ sway(-2)
    You never struck a blow, and they noticed. <>
}
{
- dodges >= 2:
    ~ sway(2)
    {dodges == 2:Twice|Time and again} you turned a blow aside, and {~each time the gasp went round the stands like wind through barley|old men who have seen everything got to their feet|boys are already acting it out on the stairs}. <>
- dodges == 1:
    ~ sway(1)
    There was one dodge that they will talk about on the way home. <>
}
{retreats >= 3:
    ~ sway(-2)
    You gave a lot of ground, and somebody has started clucking like a hen. <>
}
{turns >= 15:
    ~ sway(-1)
    It went on so long that the sausage sellers came round twice. <>
}
{gave_up_early:
    ~ sway(-3)
    You gave up with plenty of blood still in you, and they feel cheated. <>
}
{mood()}
->->

=== his_thumb(foe) ===
{foe} gets up on one elbow and raises a finger. The noise drops. In the box a small, tired man puts down his correspondence and looks at the crowd, and the crowd looks at you.
~ temp mercy = 2 + last_count(foe, "hits") / 2
+ [Lower your sword, and ask them for this life]
    ~ mercy += 3 + favour / 2
    ~ sway(-1)
    You turn the point to the sand and hold out your open hand. Those who came for blood let you know it.
+ [Raise your sword, and give them their moment]
    ~ sway(1)
    You lift the blade until it catches the sun. They roar.
-
{roll_die(10) <= mercy:
    {~The napkins come out, a few and then thousands|The Emperor takes his time, and a fig|Somebody's grandmother starts the cry of "Let go!", and it spreads}. The thumb folds into the fist. {foe} will live.
    {foe:
    - "Ursus": ~ spared += ursus
    - "Murena": ~ spared += murena
    - "Cato": ~ spared += cato
    }
- else:
    The thumb turns down. {~You do it as Barca taught you, quickly|It takes less time than the walk back to the gate|You have nothing against the face that looks up at you, and you see it again that night}. Boys run out with rakes.
}
->->

// Favour helps, and so does yielding on your feet. The Emperor tires of being asked.
=== your_thumb ===
~ temp mercy = 6 + favour / 2 - 3 * times_spared
{last_outcome() == "yield":
    ~ mercy += 2
    You kneel, with your finger in the air and a blade resting on your collarbone.
- else:
    The sky comes back. There is sand in your teeth, and a foot on your sword arm.
}
The Emperor puts out his fist{times_spared > 0:, and you see him remember that he has done this for you before}.
+ [Look him in the eye]
    ~ mercy += roll_die(5) - 3
    It is not done, and there is no telling how he will take it.
+ [Look to the crowd]
    {favour >= 4:
        ~ mercy += 1
        Here and there, somebody is waving a napkin.
    - else:
        ~ mercy -= 1
        Most of them are looking for the sausage seller.
    }
-
{roll_die(10) > mercy: -> ending_thumb}
~ times_spared++
The thumb wavers, and folds into the fist. They carry you out by the Gate of Life.
->->
