"""A turn as a telephone platform needs it: a VoiceXML document, with keys to press and words fit to be spoken."""
