"""The instant checks of the lessons' exercises, a module for each lesson. They hold no solutions to copy."""
