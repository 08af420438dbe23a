=== first_day ===
II. THE BEAR # heading
Nothing has prepared you for the size of it. The Circus is a valley with people for sides. The chariots have been cleared away, and a ring has been roped off below the Emperor's box, so small in all that sand that it looks like something dropped.
Across it stands Ursus, who was captured in Germany by eleven men. He has {figures("Ursus")}.
"He walks up to you and hits you on the head," says Barca. "He has never needed a second idea. When he arrives, duck, and let him do the work."
{prospects("Ursus")}
* [Salute the Emperor]
    You do it correctly. He is reading something.
* [Salute the top row, where the slaves and the women sit]
    ~ sway(1)
    Nobody ever does. A thin, astonished cheer comes down from the sky.
* [Roar at Ursus]
    {roll_die(2) == 1:
        ~ sway(2)
        It comes out far better than you expected. Ursus looks hurt, and the crowd is delighted.
    - else:
        ~ sway(-1)
        Your voice cracks. Ursus shows you how it is done, and pigeons leave the Palatine.
    }
- -> bout("Ursus") ->
{spared ? ursus:
    ~ train(YOU, "constitution", 2)
    That evening a whole smoked ham is delivered to your cell, with no message. Ursus cannot write. You eat meat for the first time since the hail.
}
-> rest ->
-> second_day

=== second_day ===
III. THE NET # heading
They bill her as Murena, the eel. She was a fisherman's daughter at Baiae, and she fights bareheaded, with a trident. She has {figures("Murena")}.
"It is longer than your sword, and she knows it," says Barca. "Trade thrusts with her and you will run out of blood first. But she hardly does anything else. What do we do about a thrust?"
* "Parry it."
    "He can be taught."
* "Duck it."
    "That is a popular mistake," says Barca. "I have been to the funerals. You parry it."
- {prospects("Murena")}
-> bout("Murena") ->
-> felix_fights

// The hero can change, and a fight can be settled without the player.
=== felix_fights ===
You are still on Melitta's table, just inside the gate, when the herald calls the last pair of the day. Somebody has a fever, and the list has been changed. It is Felix, against Cato.
Cato served twenty years in the legions and did not care for retirement. Felix goes past you with his helmet on crooked. "I thought I might try stabbing," he says.
~ train("Felix", "strength", 2)
~ train("Felix", "constitution", 2)
~ set_habit("Felix", "stab")
Left to himself, he has {odds_of("Felix", "Cato", "stab")} chances in a hundred.
* [Drag yourself to the bars, and call every move for him]
    ~ wound(YOU, MIN(2, MAX(0, constitution_of(YOU) - 1)))
    You feel the stitches go. "Felix! He is waiting for your sword! Get in close, and use the shield!" The crooked helmet nods.
    -> fight("Felix", "Cato") ->
* [Lie still, and listen]
    ~ settle_fight("Felix", "Cato")
    You follow it by the noise, for {last_turns()} exchanges, while Melitta sews.
-
{last_outcome():
- "win":
    Then a sound goes up like a wave on shingle: the whole Circus, laughing for joy. Cato is sitting on the sand, and is let off for his long service. Felix has to be told that he has won.
    -> aftermath
- "draw":
    The umpire parts them. Felix walks back on his own legs, looking at them in wonder.
    -> aftermath
- "both_die":
    They fall together, and are carried off together, Felix apologising.
    -> aftermath
}
Felix is down. He has his finger up, like a boy who knows the answer. Nobody out there has heard of him, and the Emperor's fist is already rising.
* {favour >= 4} [Show yourself at the gate, and spend your favour on him]
    ~ sway(-3)
    You stand in your bandages where they can see you, and shout "Let him go!" until the nearest rows take it up. They do it for you, and they will feel that you have been paid. The thumb folds in.
* [Pray]
    {roll_die(2) == 1:
        You promise Fortune a number of things that you do not own. A breeze lifts the Emperor's papers, he grabs at them, and the umpire takes it for mercy.
    - else:
        ~ felix_lives = false
        Fortune is busy. That night the bunk above yours does not creak, and you cannot sleep for the quiet.
    }
- (aftermath) -> rest ->
-> gambler

=== third_day ===
V. THE WALL # heading
// What Felix did to him has only half healed.
~ heal("Cato", (wounds_of("Cato") + 1) / 2 + 3)
Cato is waiting in the exact centre of the ring, with {figures("Cato")}. {wounds_of("Cato") > 0: He is favouring one side, where Felix marked him.} {not felix_lives: "The baker's boy," he says. "It was orders." You find that this does not help.}
"He lets you stab, he turns it, and he opens you like an oyster," says Barca. "Twenty years of that. But in the line there was always a man behind to cover his head, and he has never got used to being alone."
{prospects("Cato")}
* [Walk straight out]
* {wounds_of(YOU) > 0} [Tear off your bandages first, where they can see]
    ~ sway(2)
    ~ wound(YOU, MIN(2, constitution_of(YOU) - 1))
    It hurts about as much as Melitta said it would. The stands moan with pleasure.
* {not felix_lives} [Chalk FELIX on your shield]
    ~ sway(1)
    It is also the word for lucky, and most of them take it that way. Cato does not.
- -> bout("Cato") ->
{spared ? cato:
    {improves("strength", 1):
        Cato stops at your door that night, on a crutch. "You strike from the elbow," he says. "It has been annoying me all day." He shows you how it is done from the hip, and leaves without saying thank you.
    - else:
        Cato stops at your door that night, on a crutch. "I came to tell you what is wrong with your arm," he says. "There is nothing. It has been annoying me all day." He leaves without saying thank you.
    }
}
-> rest ->
-> eve

=== last_day ===
VII. THE EAGLE # heading
People have slept in the street for this. Aquila has won forty bouts, and there are lamps on sale with his face on them. He has {figures("Aquila")}, and he nods to you like a colleague.
{prospects("Aquila")}
Then a guardsman lowers a spear between you. No trainers at the gate today: the Emperor wants to see what you know. There will be no hints.
"Open with a {best_opening(YOU, "Aquila")}," Barca calls, as they move him off. "After that, do not have a habit."
{debt == in_his_pocket: In the second row, under a green parasol, Sura lifts one finger and waggles it. Yield, and the debt is gone.}
~ allow_hints(false)
-> fight(YOU, "Aquila") ->
-> crowd ->
{last_outcome():
- "win": -> victory
- "draw": -> level
- "both_die": -> level
}
-> your_thumb ->
{debt == in_his_pocket and last_outcome() == "yield": -> ending_parasol}
-> ending_trainer

= victory
Aquila pulls off his helmet. He is older than his lamps. Nobody waits for the Emperor: every napkin in the Circus is out already, and the thumb folds in as if it had been his idea.
Then he looks at you, and listens.
{
- favour >= ADORED: -> ending_wooden_sword
- debt == torn_up: -> ending_free_champion
- else: -> ending_lamps
}

= level
Neither of you can do any more, and neither has given in. The umpire looks up at the box for instructions.
{favour >= ADORED: -> ending_two_swords}
The Emperor has a dinner to go to. He makes a small sweeping movement, as for crumbs, and you are both taken away alive.
-> ending_trainer
