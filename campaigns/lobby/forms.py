from django import forms

from campaigns.core.games import systems
from campaigns.web.forms import NameField


class NewCampaignForm(forms.Form):
    name = NameField("Name")
    system = forms.ChoiceField(
        label="Game", choices=lambda: [(slug, game.title) for slug, game in systems().items()]
    )
    starter = forms.BooleanField(
        label="Start with a map and ready characters", required=False, initial=True
    )
    hand_dice = forms.BooleanField(label="Allow hand-entered dice", required=False)
