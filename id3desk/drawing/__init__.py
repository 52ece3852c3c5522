"""Laying out and painting trees and formulas, for the screen and for pictures alike."""
