"""The three Acts of the Patient Margin."""

from rules.stress.tables.acts import Act

ACTS = (
    Act(
        id="act-1",
        name="Roll call",
        opening=(
            "The airlock closes behind you. Your lamps find frost, and a passage leading forward. "
            "Somewhere below, something taps: once for each of you."
        ),
        notes=(
            "The crew must cross the main deck, open the bridge and lift the recorder.\n\n"
            "Let a Turn pass whenever they search a room or work at a door: it costs them air. "
            "Tap a zone to read what is in it. Give stress for the galley's cups, the med bay's "
            "sample and the dead master.\n\n"
            "Keep the Tallyman unseen. After each loud failure, drag it one zone closer and have "
            "it tap. Imre's tracker will show it.\n\n"
            "End the Act when the recorder is lifted."
        ),
    ),
    Act(
        id="act-2",
        name="Carried forward",
        opening=(
            "Every light turns yellow. Far aft, you feel clamps close on your shuttle. A calm "
            "voice says: “Quarantine. Release from the reactor only.” The tapping has stopped."
        ),
        notes=(
            "The way down is the ladder in the pump well. The reactor door is locked until the "
            "breakers in the battery room are reset, or it is cut (Heavy Machinery, loud).\n\n"
            "Air should be short by now. There is more in the berths and at the scrubbers, and "
            "Pim hides behind the scrubbers.\n\n"
            "The Tallyman hunts whoever is loudest or alone, up to four zones a Turn. Let it "
            "strike once: start a fight, attack for a Round or two, and withdraw when it has "
            "taken 3 damage or Broken someone. Those who stand still, it cannot find.\n\n"
            "Give Imre a chance to be alone in the ore sump. End the Act when the lever is pulled."
        ),
    ),
    Act(
        id="act-3",
        name="The final figure",
        opening=(
            "The clamps let go. A siren starts, and every plate in the tug begins to shake. To "
            "something that hunts by vibration, the whole ship has just stood up and screamed."
        ),
        notes=(
            "It is seven zones to the airlock, or fewer by the lift. Turn on the warning for two "
            "zones a Turn under Clock; running is faster, and calls for a Mobility roll.\n\n"
            "The siren maddens the Tallyman: put it between them and the airlock, and let it "
            "fight to the death. Add two of the Counted to the junction. A fire or blast set "
            "for it should work.\n\n"
            "When Imre, or anyone, acts openly against the crew, play that scene out. Then press "
            "“Turn traitor” on their sheet, and offer Pim to their player.\n\n"
            "Undocking takes a Piloting roll. When time is up, the tug and all aboard are gone. "
            "Ask who carries the recorder, and who the flask. End the Act, and reveal the agendas."
        ),
        countdown="The reactor scuttles",
        turns=5,
    ),
)
